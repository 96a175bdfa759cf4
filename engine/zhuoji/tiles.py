"""Tiles, their notation, and any collection of them packed into one integer."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

# fmt: off
Tile = Literal[
    "1m", "2m", "3m", "4m", "5m", "6m", "7m", "8m", "9m",  # characters 万
    "1p", "2p", "3p", "4p", "5p", "6p", "7p", "8p", "9p",  # dots 筒
    "1s", "2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s",  # bamboo 条
]
# fmt: on
TILES: tuple[Tile, ...] = get_args(Tile)
Suit = Literal["m", "p", "s"]
SUITS: tuple[Suit, ...] = get_args(Suit)
RANKS = 9
COPIES = 4
CHICKEN: Tile = "1s"
"""幺鸡"""
BLACK_CHICKEN: Tile = "8p"
"""乌骨鸡"""
WIND: Tile = "5p"
"""吹风鸡"""
SILVER_CHICKENS: tuple[Tile, ...] = ("1m", "1p")
"""银鸡"""

Counts = int
"""How many of each tile, as one octal digit a tile with `1m` lowest. Adding and subtracting just work."""

RANK_BITS = 3
SUIT_BITS = RANKS * RANK_BITS
SUIT_MASK = (1 << SUIT_BITS) - 1
SUIT_SHIFTS = (0, SUIT_BITS, 2 * SUIT_BITS)
SHIFT: dict[Tile, int] = {tile: RANK_BITS * place for place, tile in enumerate(TILES)}
ONE: dict[Tile, Counts] = {tile: 1 << shift for tile, shift in SHIFT.items()}
ONES: Counts = sum(ONE.values())
TWOS: Counts = 2 * ONES
FOURS: Counts = 4 * ONES
IN_SUIT: dict[Suit | None, Counts] = {
    None: 0,
    "m": SUIT_MASK,
    "p": SUIT_MASK << SUIT_BITS,
    "s": SUIT_MASK << 2 * SUIT_BITS,
}
"""`counts & IN_SUIT[suit]` is the tiles of that suit."""

_GROUP = re.compile(r"([1-9]+)([mps])")
_NAMED: dict[str, Tile] = {tile: tile for tile in TILES}


def pack(tiles: Iterable[Tile]) -> Counts:
    return sum(map(ONE.__getitem__, tiles))


def unpack(counts: Counts) -> tuple[Tile, ...]:
    """The tiles, in sorted order."""
    return (
        _suit_tiles(0, counts & SUIT_MASK)
        + _suit_tiles(1, counts >> SUIT_BITS & SUIT_MASK)
        + _suit_tiles(2, counts >> 2 * SUIT_BITS)
    )


@lru_cache(maxsize=2**15)
def _suit_tiles(suit: int, counts: Counts) -> tuple[Tile, ...]:
    tiles = TILES[suit * RANKS : (suit + 1) * RANKS]
    return tuple([tile for rank, tile in enumerate(tiles) for _ in range(counts >> RANK_BITS * rank & 7)])


def count(counts: Counts, tile: Tile) -> int:
    return counts >> SHIFT[tile] & 7


def size(counts: Counts) -> int:
    return (counts & ONES).bit_count() + 2 * (counts & TWOS).bit_count() + 4 * (counts & FOURS).bit_count()


def kinds(counts: Counts) -> Counts:
    """One of each tile that is there."""
    return (counts | counts >> 1 | counts >> 2) & ONES


def fours(counts: Counts) -> Counts:
    """One of each tile that is there four times."""
    return counts >> 2 & ONES


def only(counts: Counts, wanted: Counts) -> Counts:
    """Every copy in `counts` of the kinds in `wanted`, which holds one of each."""
    return counts & wanted * 7


def higher(tile: Tile, by: int) -> Tile:
    """The tile `by` ranks higher in the same suit, where 9 wraps to 1 and back."""
    return _NAMED[f"{(int(tile[0]) - 1 + by) % RANKS + 1}{tile[1]}"]


def parse(text: str) -> tuple[Tile, ...]:
    """Reads `123m55p` in the order written, or raises `ValueError`. Spaces are ignored."""
    compact = "".join(text.split())
    tiles: list[Tile] = []
    position = 0
    while position < len(compact):
        group = _GROUP.match(compact, position)
        if not group:
            raise ValueError(f"{compact[position:][:20]!r} is not tiles; write them like 123m55p1s")
        tiles += (_NAMED[rank + group[2]] for rank in group[1])
        position = group.end()
    return tuple(tiles)


def notation(tiles: Iterable[Tile]) -> str:
    """The tiles sorted and written as `123m55p`."""
    ordered = sorted(tiles)
    ranks = {suit: "".join(tile[0] for tile in ordered if tile[1] == suit) for suit in SUITS}
    return "".join(ranks[suit] + suit for suit in SUITS if ranks[suit])
