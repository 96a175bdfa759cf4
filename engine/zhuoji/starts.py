"""How near to ready a dealt hand is, and the exact odds of that."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from engine.zhuoji import shapes
from engine.zhuoji.rules import HAND_SIZE
from engine.zhuoji.tiles import COPIES, IN_SUIT, RANK_BITS, RANKS, SUIT_SHIFTS, SUITS, Counts, size

DEALS: dict[tuple[int, bool], tuple[int, ...]] = {
    (2, False): (1094929736384, 21175698576896, 42422746351616, 6214091341824),
    (3, False): (
        21133683329760,
        1015775430526848,
        7709428297503744,
        10152100433166336,
        1674905652559872,
        19614243225600,
    ),
    (3, True): (
        3281367550752,
        197246222171616,
        2466103011491328,
        9181911246261120,
        8383130762187744,
        361285130649600,
    ),
}
"""By the number of suits and whether one is void: how many of all possible deals are 0, 1, 2… steps from
ready. `python -m scripts.deal_odds` counts them again.
"""


def steps_from_ready(hand: Counts, void_suit: bool) -> int:
    """By shape alone, and with whichever void suit is best for it."""
    if not void_suit:
        return shapes.steps(hand)
    return min(max(shapes.steps(hand & ~IN_SUIT[suit]), size(hand & IN_SUIT[suit])) for suit in SUITS)


def count_deals(suits: int, void_suit: bool) -> tuple[int, ...]:
    """An entry of `DEALS`. It is quick because holdings of a suit that play alike are tried only once."""
    deals: Counter[int] = Counter()
    for sizes in combinations_with_replacement(range(HAND_SIZE + 1), suits):
        if sum(sizes) == HAND_SIZE:
            orders = factorial(suits) // prod(map(factorial, Counter(sizes).values()))
            for parts in product(*map(_unlike_holdings, sizes)):
                holdings, ways = zip(*parts, strict=True)
                hand = sum(held << shift for held, shift in zip(holdings, SUIT_SHIFTS, strict=False))
                deals[steps_from_ready(hand, void_suit)] += orders * prod(ways)
    return tuple(deals[steps] for steps in range(max(deals) + 1))


@cache
def _unlike_holdings(tiles: int) -> list[tuple[Counts, int]]:
    """One holding for each group that play alike, with the ways of being dealt any of the group."""
    groups = defaultdict(list)
    for held, ways in _holdings(tiles, RANKS):
        groups[shapes.reach(held), shapes.pairs(held)].append((held, ways))
    return [(group[0][0], sum(ways for _, ways in group)) for group in groups.values()]


def _holdings(tiles: int, ranks: int) -> Iterator[tuple[Counts, int]]:
    """Each holding of so many tiles among so many ranks, with the ways of being dealt it."""
    if not tiles:
        yield 0, 1
    elif tiles <= COPIES * ranks:
        for copies in range(min(tiles, COPIES) + 1):
            for rest, ways in _holdings(tiles - copies, ranks - 1):
                yield rest << RANK_BITS | copies, ways * comb(COPIES, copies)
