"""The table at the end of a hand: all that scoring reads."""

from msgspec import Struct

from engine.zhuoji.hands import Meld, has_kong
from engine.zhuoji.rules import HandName, Rules, WinKind
from engine.zhuoji.tiles import Counts, Tile
from engine.zhuoji.view import Ending


class Holding(Struct, frozen=True):
    """One seat's tiles. At the end, the winning tile is in no hand and no river."""

    hand: Counts = 0
    melds: tuple[Meld, ...] = ()
    river: tuple[Tile, ...] = ()
    declared: bool = False

    @property
    def has_pass(self) -> bool:
        return self.declared or has_kong(self.melds)


class FirstChicken(Struct, frozen=True):
    """The first `1s` discarded: the hero chicken, or once claimed the responsibility chicken."""

    by: int
    claimed_by: int | None = None


class Position(Struct, frozen=True):
    rules: Rules
    dealer: int
    ending: Ending
    flip: Tile | None
    first_chicken: FirstChicken | None
    seats: tuple[Holding, ...]


def lacks_pass(name: HandName, kind: WinKind, winner: Holding, giver: Holding) -> bool:
    """通行证: a plain hand can't win on an ordinary discard without it."""
    return name == "plain" and kind == "discard" and not winner.has_pass and not giver.declared
