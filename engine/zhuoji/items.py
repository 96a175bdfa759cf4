"""Something worth points, before it is known who pays whom."""

from collections.abc import Sequence

from msgspec import Struct

from engine.zhuoji.rules import HandName, Reason
from engine.zhuoji.tiles import Tile
from engine.zhuoji.view import Part, Payment


class Item(Struct, frozen=True):
    reason: Reason
    tile: Tile
    each: int
    count: int = 1
    golden: bool = False
    hand: HandName | None = None
    bonuses: tuple[Part, ...] = ()

    def paid(self, payers: Sequence[int], payees: Sequence[int]) -> list[Payment]:
        points = (self.each + sum(bonus.points for bonus in self.bonuses)) * self.count
        detail = (self.reason, self.tile, self.each, self.count, self.golden, self.hand, self.bonuses)
        return [Payment(payer, payee, points, *detail) for payee in payees for payer in payers if points]
