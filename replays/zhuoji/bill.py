"""A seat's settlement in a few named lines, for cards and for the chat."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from engine.zhuoji.tiles import Tile
from engine.zhuoji.view import Payment, SeatResult, Settlement

_NOT_FOR_A_TILE = ("win", "ready", "dealer_streak", "bid")


class Entry(Struct, frozen=True):
    label: str
    points: int
    """From or to all the other seats together."""
    tile: Tile | None = None
    """The chicken or kong that the seat is paid for."""
    count: int = 1

    @property
    def counted(self) -> str:
        return f"{self.label} ×{self.count}" if self.count > 1 else self.label


def entries(settlement: Settlement, seat: int, words: Callable[[str], str]) -> list[Entry]:
    """The seat's gains and then its losses, which sum to its points. `words` gives a text by its key."""
    found: dict[object, Entry] = {}
    for line in settlement.seats[seat].lines:
        payment, is_gain = settlement.payments[line.payment], line.points > 0
        entry = Entry(_label(payment, words), line.points)
        if (
            is_gain
            and payment.reason not in _NOT_FOR_A_TILE
            and not payment.reason.startswith(("forfeit", "void"))
        ):
            entry = replace(entry, tile=payment.tile, count=payment.count)
        key = (is_gain, entry.label, entry.tile)
        found[key] = replace(entry, points=entry.points + (found[key].points if key in found else 0))
    return list(found.values())


def state(result: SeatResult) -> str:
    """The key of the text that says why a seat collects, or doesn't."""
    return "zhuoji.term." + ("burned" if result.burned else "ready" if result.ready else "not_ready")


def _label(payment: Payment, words: Callable[[str], str]) -> str:
    if payment.reason == "win":
        bonuses = (words(f"zhuoji.bonus.{bonus.name}") for bonus in payment.bonuses)
        return " + ".join([words(f"zhuoji.hand.{payment.hand}"), *bonuses])
    reason = words(f"zhuoji.reason.{payment.reason}")
    if payment.hand:
        return f"{reason} ({words(f'zhuoji.hand.{payment.hand}')})"
    return f"{reason} ({words('zhuoji.term.golden')})" if payment.golden else reason
