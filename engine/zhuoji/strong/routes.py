"""The ways to a winning hand: how many steps each still takes, and which draws take one."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine.zhuoji import shapes
from engine.zhuoji.hands import EARTH_DRAGON_PAIRS, Melds, earth_dragon_tile
from engine.zhuoji.rules import HAND_SIZE, Rules
from engine.zhuoji.tiles import (
    IN_SUIT,
    ONE,
    ONES,
    RANK_BITS,
    SUITS,
    TILES,
    Counts,
    Suit,
    fours,
    kinds,
    pack,
    size,
    unpack,
)

Aim = Literal["plain", "seven_pairs", "all_triplets", "pure_plain", "earth_dragon"]

_FARTHEST = 3
_FARTHEST_IN_ONE_SUIT = 5
"""Steps beyond which a big hand isn't considered."""

_BELOW_NINE = pack(tile for tile in TILES if tile[0] != "9")
_TWO_TO_SEVEN = pack(tile for tile in TILES if "2" <= tile[0] <= "7")

steps_of = lru_cache(maxsize=2**13)(shapes.steps)
improving = lru_cache(maxsize=2**13)(shapes.improving)
"""Looking ahead meets the same hands by many paths, and again on the next turn."""


class Route(Struct, frozen=True):
    aim: Aim
    steps: int
    useful: Counts


def pairs(hand: Counts) -> Counts:
    """One of each tile that is held exactly twice."""
    return hand >> 1 & ~hand & ONES


def triplets(hand: Counts) -> Counts:
    return hand >> 1 & hand & ONES


def two_sided(hand: Counts) -> int:
    """How many pairs of neighbours a tile on either side would make a run."""
    held = kinds(hand)
    return (held & held >> RANK_BITS & _TWO_TO_SEVEN).bit_count()


def within_reach(hand: Counts) -> Counts:
    """One of each tile that is held, or next to one that is."""
    held = kinds(hand)
    return held | (held & _BELOW_NINE) << RANK_BITS | held >> RANK_BITS & _BELOW_NINE


def spare(hand: Counts, melds: int) -> list[Counts]:
    """The tiles that the hand could lose without losing a step."""
    steps = steps_of(hand, melds)
    return [ONE[tile] for tile in unpack(kinds(hand)) if steps_of(hand - ONE[tile], melds) == steps]


def to_big_hands(hand: Counts, melds: Melds, void: Suit | None, rules: Rules) -> list[Route]:
    routes = [_to_all_triplets(hand, len(melds))]
    if not melds:
        routes.append(Route("seven_pairs", 6 - shapes.pairs(hand), hand & ONES))
    elif earth_dragon_tile(melds, rules):
        routes.append(Route("earth_dragon", EARTH_DRAGON_PAIRS - shapes.pairs(hand), hand & ONES))
    routes = [route for route in routes if route.steps <= _FARTHEST]
    for suit in SUITS:
        held = hand & IN_SUIT[suit]
        missing = HAND_SIZE - 3 * len(melds) - size(held)
        if missing <= _FARTHEST_IN_ONE_SUIT and suit != void and all(meld.tile[1] == suit for meld in melds):
            # The shape's count supposes loose tiles to build on. With too few, any tile of the suit helps.
            steps = steps_of(held, len(melds))
            useful = ONES if missing > steps else improving(held, len(melds))
            routes.append(Route("pure_plain", max(steps, missing), useful & IN_SUIT[suit]))
    return routes


def _to_all_triplets(hand: Counts, melds: int) -> Route:
    paired = pairs(hand)
    sets = melds + (triplets(hand) | fours(hand)).bit_count()
    open_groups = shapes.SETS + 1 - sets
    singles = hand & ~(hand >> 1) & ONES if paired.bit_count() < open_groups else 0
    steps = 2 * (shapes.SETS - sets) - min(paired.bit_count(), open_groups)
    return Route("all_triplets", steps, paired | singles)
