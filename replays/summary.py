"""What a finished hand came to for each seat, in terms that every game shares."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from engine.chinchiro.hands import WINS, HandName
from engine.chinchiro.state import Round
from engine.hand import Hand
from engine.zhuoji.rules import HAND_POINTS
from engine.zhuoji.settlement import settle
from engine.zhuoji.state import State, position
from engine.zhuoji.view import Payment

_DICE_RANKS: dict[HandName, int] = {name: rank for rank, name in enumerate(reversed(WINS), 1)}
_BLANKS: tuple[HandName, ...] = ("no_hand", "hifumi")


class Summary(Struct, frozen=True):
    net: int = 0
    played: bool = False
    """False for a seat that only watched, or whose hand was cancelled before it had a result."""
    won: bool = False
    """It came out ahead at dice, or completed its tiles. Chickens can still leave a winner with a loss."""
    dealt_in: bool = False
    ready: bool = False
    """At the end of the hand. A winner counts as ready."""
    self_draw: bool = False
    chickens: int = 0
    """That it was paid for, each counted once however many seats paid."""
    kongs: int = 0
    """Likewise."""
    hand: str | None = None
    """What it threw or won with, whose text is `<game>.hand.<hand>`."""
    rank: int = 0
    """Higher for a better hand of the same game, and 0 for one that is no candidate for a best hand."""


def summarise(hand: Hand[Any]) -> tuple[Summary, ...]:
    """By seat."""
    assert hand.ended, "only a finished hand has a result"
    return tuple(_GAMES[hand.game.name](hand.state, hand.net))


def _chinchiro(round_: Round, net: tuple[int, ...]) -> Iterable[Summary]:
    paid = {seat for seat, place in enumerate(round_.seats) if place.paid is not None}
    for seat, chips in enumerate(net):
        banks = seat == round_.banker
        if not (paid if banks else seat in paid):
            yield Summary()
            continue
        thrown = round_.place(None if banks else seat).hand
        rank = _DICE_RANKS[thrown] if thrown and thrown not in _BLANKS and chips > 0 else 0
        yield Summary(chips, played=True, won=chips > 0, hand=thrown, rank=rank)


def _zhuoji(state: State, net: tuple[int, ...]) -> Iterable[Summary]:
    if not (state.settled and state.ending):
        yield from (Summary() for _ in net)
        return
    ending, settlement = state.ending, settle(position(state))
    for seat, (result, chips) in enumerate(zip(settlement.seats, net, strict=True)):
        won = seat in ending.winners
        received = [payment for payment in settlement.payments if payment.payee == seat]
        yield Summary(
            chips,
            played=True,
            won=won,
            dealt_in=seat == ending.giver,
            ready=won or result.ready,
            self_draw=won and ending.giver is None,
            chickens=_counted(received, "chicken", "hero"),
            kongs=_counted(received, "kong"),
            hand=result.hand,
            rank=HAND_POINTS[result.hand] if result.hand else 0,
        )


def _counted(received: Iterable[Payment], *kinds: str) -> int:
    """A forfeit is for the payer's tiles, and the responsibility chicken is already among the melded ones."""
    counts = {
        (payment.reason, payment.tile): payment.count
        for payment in received
        if payment.reason.endswith(kinds) and not payment.reason.startswith(("forfeit", "responsibility"))
    }
    return sum(counts.values())


_GAMES: dict[str, Callable[[Any, tuple[int, ...]], Iterable[Summary]]] = {
    "chinchiro": _chinchiro,
    "zhuoji": _zhuoji,
}
