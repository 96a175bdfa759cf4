"""The table at the end of a hand: all that scoring reads."""

from msgspec import Struct

from engine.zhuoji.hands import Meld, has_kong
from engine.zhuoji.rules import HandName, Rules, WinKind
from engine.zhuoji.tiles import IN_SUIT, Counts, Suit, Tile
from engine.zhuoji.view import Ending


class Holding(Struct, frozen=True, gc=False):
    """One seat's tiles. At the end, the winning tile is in no hand and no river."""

    hand: Counts = 0
    melds: tuple[Meld, ...] = ()
    river: tuple[Tile, ...] = ()
    declared: bool = False
    void: Suit | None = None
    blessed: bool = False
    """With 天胡 and 地胡 in play, until the seat's first discard or meld."""
    bid: int | None = None
    """估卖: its own, or the room's fixed one. None until it has one."""

    @property
    def has_pass(self) -> bool:
        return self.declared or self.blessed or has_kong(self.melds)

    @property
    def void_tiles(self) -> Counts:
        """While it holds any, a seat is not ready and may discard nothing else."""
        return self.hand & IN_SUIT[self.void]


class FirstChicken(Struct, frozen=True, gc=False):
    """The first discard of a fixed chicken: the hero chicken, or once claimed the responsibility chicken."""

    by: int
    claimed_by: int | None = None


class Position(Struct, frozen=True):
    rules: Rules
    dealer: int
    ending: Ending
    flip: Tile | None
    first_chickens: dict[Tile, FirstChicken]
    seats: tuple[Holding, ...]

    def __hash__(self) -> int:
        return hash((self.ending, self.seats))

    def others(self, seat: int) -> list[int]:
        return self.rules.turn_order(seat)[1:]


def lacks_pass(name: HandName, kind: WinKind, winner: Holding, giver: Holding) -> bool:
    """通行证: a plain hand can't win on an ordinary discard without it."""
    return name == "plain" and kind == "discard" and not winner.has_pass and not giver.declared
