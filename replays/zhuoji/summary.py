"""What a mahjong hand came to for each seat."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from engine.zhuoji.points import points_of
from engine.zhuoji.rules import STANDARD
from engine.zhuoji.settlement import settle
from engine.zhuoji.state import State, position
from engine.zhuoji.view import Payment
from replays.summary import Outcome, Summary


class MahjongSummary(Summary, frozen=True):
    """A seat's result at mahjong. `won` means that it completed its tiles, even if chickens left a loss."""

    outcomes: ClassVar[Mapping[str, Outcome]] = {
        **Summary.outcomes,
        "self_draw": Outcome(1, ("won",)),
        "dealt_in": Outcome(2, ("lost", "dealt_in")),
    }

    dealt_in: bool = False
    ready: bool = False
    """At the end of the hand. A winner counts as ready."""
    self_draw: bool = False
    chickens: int = 0
    """Those that it was paid for, each counted once however many seats paid."""
    kongs: int = 0
    """Counted as the chickens are."""

    @property
    def lost(self) -> bool:
        return self.dealt_in or super().lost

    @property
    def outcome(self) -> str:
        if self.won:
            return "self_draw" if self.self_draw else "won"
        return "dealt_in" if self.dealt_in else super().outcome

    @property
    def figures(self) -> dict[str, int]:
        return {
            "dealt_in": int(self.dealt_in),
            "ready": int(self.ready),
            "self_draws": int(self.self_draw),
            "chickens": self.chickens,
            "kongs": self.kongs,
        }


def summarise(state: State, net: tuple[int, ...]) -> Iterable[MahjongSummary]:
    if not (state.settled and state.ending):
        yield from (MahjongSummary() for _ in net)
        return
    ending, settlement = state.ending, settle(position(state))
    for seat, (result, chips) in enumerate(zip(settlement.seats, net, strict=True)):
        won = seat in ending.winners
        received = [payment for payment in settlement.payments if payment.payee == seat]
        yield MahjongSummary(
            chips,
            played=True,
            won=won,
            dealt_in=seat == ending.giver,
            ready=won or result.ready,
            self_draw=won and ending.giver is None,
            chickens=_counted(received, "chicken", "hero", "standing"),
            kongs=_counted(received, "kong"),
            hand=result.hand,
            rank=points_of(STANDARD).hands[result.hand] if result.hand else 0,
        )


def _counted(received: Iterable[Payment], *kinds: str) -> int:
    """How many chickens or kongs the payments are for.

    Forfeits are left out, as they are for the payer's tiles. So is the responsibility chicken, which is
    already among the melded ones.
    """
    counts = {
        (payment.reason, payment.tile): payment.count
        for payment in received
        if payment.reason.endswith(kinds) and not payment.reason.startswith(("forfeit", "responsibility"))
    }
    return sum(counts.values())
