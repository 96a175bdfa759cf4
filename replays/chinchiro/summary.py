"""What a round came to for each seat. A seat that banks has the dealer's dice as its hand."""

from collections.abc import Iterable

from engine.chinchiro.hands import WINS, HandName
from engine.chinchiro.state import Round
from replays.summary import Summary

_RANKS: dict[HandName, int] = {name: rank for rank, name in enumerate(reversed(WINS), 1)}
_BLANKS: tuple[HandName, ...] = ("no_hand", "hifumi")


def summarise(round_: Round, net: tuple[int, ...]) -> Iterable[Summary]:
    paid = {seat for seat, place in enumerate(round_.seats) if place.paid is not None}
    for seat, chips in enumerate(net):
        banks = seat == round_.banker
        if not (paid if banks else seat in paid):
            yield Summary()
            continue
        thrown = round_.place(None if banks else seat).hand
        rank = _RANKS[thrown] if thrown and thrown not in _BLANKS and chips > 0 else 0
        yield Summary(chips, played=True, won=chips > 0, hand=thrown, rank=rank)
