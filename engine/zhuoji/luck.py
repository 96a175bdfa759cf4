"""What the wall gave each seat in a hand, against the exact odds of the tiles that were left in it."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import comb
from typing import Literal

from engine.events import Event
from engine.luck import Trial, trial
from engine.zhuoji.chickens import flip_of
from engine.zhuoji.efficiency import outlook
from engine.zhuoji.events import Dealt, Drew, Flipped
from engine.zhuoji.hands import melded
from engine.zhuoji.rules import HAND_SIZE, Rules
from engine.zhuoji.starts import DEALS, steps_from_ready
from engine.zhuoji.state import State
from engine.zhuoji.tiles import COPIES, ONE, RANKS, Counts, Tile, kinds, only, pack, size

MeasureName = Literal[
    "start",  # 起手: of the thirteen tiles dealt, those that need no replacing to be ready
    "draws",  # 进张: draws that brought the hand a step nearer to winning
    "chickens",  # fixed and weekday chickens, dealt or drawn
    "flips",  # 翻鸡: the seat's tiles that the flip named, whether or not it was ready to collect
]
SeatTrial = tuple[MeasureName, int, Trial]


def trials(steps: Iterable[tuple[State, Event]]) -> Iterator[SeatTrial]:
    """From a hand's events, each with the state before it."""
    for state, event in steps:
        match event:
            case Dealt(seat):
                yield from _dealt(state.rules, seat, pack(state.wall[:HAND_SIZE]))
            case Drew(seat, tile):
                yield from _drawn(state, seat, tile)
            case Flipped(tile):
                yield from _flipped(state, tile)


def _dealt(rules: Rules, seat: int, hand: Counts) -> Iterator[SeatTrial]:
    deals, chickens = DEALS[len(rules.kinds) // RANKS, rules.void_suit], _known_chickens(rules)
    in_place = HAND_SIZE - steps_from_ready(hand, rules.void_suit)
    yield "start", seat, trial(in_place, ((HAND_SIZE - steps, ways) for steps, ways in enumerate(deals)))
    odds = _dealt_among(COPIES * size(chickens), len(rules.tiles))
    yield "chickens", seat, trial(size(only(hand, chickens)), odds)


@cache
def _dealt_among(wanted: int, tiles: int) -> list[tuple[int, int]]:
    """For each number of the wanted tiles, how many deals hold so many."""
    return [(n, comb(wanted, n) * comb(tiles - wanted, HAND_SIZE - n)) for n in range(HAND_SIZE + 1)]


def _drawn(state: State, seat: int, tile: Tile) -> Iterator[SeatTrial]:
    wall, place = pack(state.wall), state.seats[seat]

    def one_of(wanted: Counts) -> Trial:
        chance = size(only(wall, wanted)) / len(state.wall)
        return Trial(size(ONE[tile] & wanted), chance, chance * (1 - chance))

    yield "draws", seat, one_of(outlook(place.hand, place.melds, wall, place.void, state.rules).useful)
    yield "chickens", seat, one_of(_known_chickens(state.rules))


def _flipped(state: State, tile: Tile) -> Iterator[SeatTrial]:
    rules, ending = state.rules, state.ending
    assert ending, "the flip follows the end of the hand"
    named = {each: pack(flip_of(each, rules).chickens) for each in set(state.wall)}
    for seat, place in enumerate(state.seats):
        own = place.hand + melded(place.melds) + (0 if rules.inner_only else pack(place.river))
        own += ONE[ending.tile] if ending.tile and seat in ending.winners else 0
        hits = {each: size(only(own, chickens)) for each, chickens in named.items()}
        yield "flips", seat, trial(hits[tile], ((hits[each], 1) for each in state.wall))


def _known_chickens(rules: Rules) -> Counts:
    """One of each tile that is a chicken before any flip."""
    return kinds(pack(rules.fixed_chickens + rules.weekday_chickens))
