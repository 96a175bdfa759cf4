"""Melds, the winning hands, and what a seat is ready on."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from engine.zhuoji import shapes
from engine.zhuoji.points import points_of
from engine.zhuoji.rules import STANDARD, HandName, MeldKind, Rules
from engine.zhuoji.tiles import (
    ONE,
    ONES,
    RANK_BITS,
    SUIT_MASK,
    SUIT_SHIFTS,
    TWOS,
    Counts,
    Tile,
    fours,
    kinds,
    unpack,
)

_IN_ONE_SUIT: dict[HandName, HandName] = {
    "plain": "pure_plain",
    "all_triplets": "pure_all_triplets",
    "seven_pairs": "pure_seven_pairs",
    "dragon_pairs": "pure_dragon_pairs",
    "single_wait": "pure_single_wait",
    "earth_dragon": "pure_earth_dragon",
}
EARTH_DRAGON_PAIRS = 5


class Meld(Struct, frozen=True, gc=False):
    kind: MeldKind
    tile: Tile
    giver: int | None = None

    @property
    def size(self) -> int:
        return 3 if self.kind == "pong" else 4


class AnyMeld(Protocol):
    """A meld in the state, or in a view."""

    @property
    def tile(self) -> Tile: ...
    @property
    def size(self) -> int: ...


Melds = Sequence[AnyMeld]


def melded(melds: Melds) -> Counts:
    return sum([ONE[meld.tile] * meld.size for meld in melds]) if melds else 0


def has_kong(melds: Melds) -> bool:
    return bool(melds) and 4 in [meld.size for meld in melds]


def winning_hand(hand: Counts, tile: Tile, melds: Melds, rules: Rules = STANDARD) -> HandName | None:
    """The best entry in the table of hands that `tile` would give these concealed tiles, if any."""
    whole = hand + ONE[tile]
    is_earth_dragon = ONE[tile] == earth_dragon_wait(hand, melds, rules)
    if not is_earth_dragon and (_has_loner(whole) or shapes.steps(whole, len(melds)) != shapes.COMPLETE):
        return None
    is_seven_pairs = shapes.pairs(whole) == 7
    is_sets = shapes.steps(whole, len(melds), or_pairs=False) == shapes.COMPLETE
    fits: dict[HandName, bool] = {
        "dragon_pairs": is_seven_pairs and fours(whole) != 0,
        "earth_dragon": is_earth_dragon,
        "seven_pairs": is_seven_pairs,
        "single_wait": rules.single_wait and len(melds) == shapes.SETS,
        "all_triplets": _is_all_triplets(whole),
        "plain": is_sets,
    }
    names = [name for name, does_fit in fits.items() if does_fit]
    if _is_one_suit(whole + melded(melds)):
        names = [_IN_ONE_SUIT[name] for name in names] + names
    # Of entries that are worth the same, the first is the rarer.
    return max(names, key=points_of(rules).hands.__getitem__)


def earth_dragon_tile(melds: Melds, rules: Rules) -> Counts:
    """The fourth tile of a seat's one pong, while its melds allow an earth dragon. Otherwise no tile."""
    return ONE[melds[0].tile] if rules.earth_dragon and len(melds) == 1 and melds[0].size == 3 else 0


def earth_dragon_wait(hand: Counts, melds: Melds, rules: Rules) -> Counts:
    """地龙: one pong and five concealed pairs wait on the pong's fourth tile. Other hands give no tile."""
    if rules.earth_dragon and shapes.pairs(hand) == EARTH_DRAGON_PAIRS:
        return earth_dragon_tile(melds, rules)
    return 0


def _is_one_suit(tiles: Counts) -> bool:
    return sum(tiles >> shift & SUIT_MASK != 0 for shift in SUIT_SHIFTS) == 1


def _has_loner(hand: Counts) -> bool:
    """Whether a tile has no copy and no neighbour, which rules out most hands cheaply."""
    held = kinds(hand)
    return hand & ONES & ~(hand >> 1 | held << RANK_BITS | held >> RANK_BITS) != 0


def _is_all_triplets(hand: Counts) -> bool:
    triplets = hand & hand >> 1 & ONES
    rest = hand - 3 * triplets
    return rest.bit_count() == 1 and rest & TWOS != 0


def waiting_on(hand: Counts, melds: Melds, rules: Rules = STANDARD) -> Counts:
    """One of each tile that would complete the hand. A tile that the seat holds all four of is no wait."""
    earth_dragon = earth_dragon_wait(hand, melds, rules)
    if shapes.steps(hand, len(melds)):
        return earth_dragon
    return earth_dragon | shapes.improving(hand, len(melds)) & ~fours(hand + melded(melds))


def waits(hand: Counts, melds: Melds, rules: Rules = STANDARD) -> dict[Tile, HandName]:
    """Each wait, in sorted order, with the hand that it would make. Empty for a seat that is not ready."""
    tiles = unpack(waiting_on(hand, melds, rules))
    return {tile: name for tile in tiles if (name := winning_hand(hand, tile, melds, rules))}
