"""Melds, the winning hands, and what a seat is ready on."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from engine.zhuoji import shapes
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
}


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


def winning_hand(hand: Counts, melds: Melds, rules: Rules = STANDARD) -> HandName | None:
    """The best name for concealed tiles that include the winning tile, or None if they don't win."""
    if _has_loner(hand) or shapes.steps(hand, len(melds)) != shapes.COMPLETE:
        return None
    name: HandName
    if shapes.pairs(hand) == 7:
        name = "dragon_pairs" if fours(hand) else "seven_pairs"
    elif rules.single_wait and len(melds) == shapes.SETS:
        name = "single_wait"
    elif _is_all_triplets(hand):
        name = "all_triplets"
    else:
        name = "plain"
    everything = hand + melded(melds)
    suits = sum(everything >> shift & SUIT_MASK != 0 for shift in SUIT_SHIFTS)
    return _IN_ONE_SUIT[name] if suits == 1 else name


def _has_loner(hand: Counts) -> bool:
    """Whether a tile has no copy and no neighbour, which rules out most hands cheaply."""
    held = kinds(hand)
    return hand & ONES & ~(hand >> 1 | held << RANK_BITS | held >> RANK_BITS) != 0


def _is_all_triplets(hand: Counts) -> bool:
    triplets = hand & hand >> 1 & ONES
    rest = hand - 3 * triplets
    return rest.bit_count() == 1 and rest & TWOS != 0


def waiting_on(hand: Counts, melds: Melds) -> Counts:
    """One of each tile that would complete the hand. A tile that the seat holds all four of is no wait."""
    if shapes.steps(hand, len(melds)):
        return 0
    return shapes.improving(hand, len(melds)) & ~fours(hand + melded(melds))


def waits(hand: Counts, melds: Melds, rules: Rules = STANDARD) -> dict[Tile, HandName]:
    """Each wait, in sorted order, with the hand that it would make. Empty for a seat that is not ready."""
    tiles = unpack(waiting_on(hand, melds))
    return {tile: name for tile in tiles if (name := winning_hand(hand + ONE[tile], melds, rules))}
