"""Each discard of a mahjong hand beside the best one, judged from what its seat could see."""

from itertools import pairwise

from msgspec import Struct

from engine.zhuoji.efficiency import Outlook, best_discard, concealed, outlook, unseen_tiles
from engine.zhuoji.events import Discard
from engine.zhuoji.rules import Rules
from engine.zhuoji.sight import view
from engine.zhuoji.tiles import ONE, Counts, Tile, count, unpack
from engine.zhuoji.view import View
from replays.frames import steps
from replays.reading import Record


class Useful(Struct, frozen=True):
    tile: Tile
    unseen: int


class Choice(Struct, frozen=True):
    discard: Tile
    steps: int
    """To ready, after this discard; 0 is ready."""
    useful: tuple[Useful, ...]
    """The draws that would bring the hand a step closer, or complete it."""
    unseen: int
    """Of all the useful tiles together."""


class Reviewed(Struct, frozen=True):
    step: int
    """The discard's event number, counted from 1. The seat chose at the step before."""
    seat: int
    chosen: Choice
    best: Choice
    """The same as `chosen` unless another legal discard was better."""
    differs: bool


def review(record: Record) -> list[Reviewed]:
    """Empty for a game without discards. Verify first a record that comes from outside."""
    return [
        _reviewed(step, event, view(before.state, event.seat))
        for step, ((_, before), (event, _)) in enumerate(pairwise(steps(record)), 2)
        if isinstance(event, Discard)
    ]


def _reviewed(step: int, discard: Discard, seen: View) -> Reviewed:
    own, unseen = seen.seats[discard.seat], unseen_tiles(seen.seats, seen.offer, seen.rules)
    hand, legal = concealed(own), [move.tile for move in seen.moves if isinstance(move, Discard)]
    made = outlook(hand - ONE[discard.tile], own.melds, unseen, own.void)
    best_tile, best = best_discard(hand, own.melds, unseen, legal, own.void)
    chosen, differs = _choice(discard.tile, made, unseen, seen.rules), best.merit > made.merit
    return Reviewed(
        step,
        discard.seat,
        chosen,
        _choice(best_tile, best, unseen, seen.rules) if differs else chosen,
        differs,
    )


def _choice(discard: Tile, after: Outlook, unseen: Counts, rules: Rules) -> Choice:
    useful = tuple(Useful(tile, count(unseen, tile)) for tile in unpack(after.useful) if tile in rules.kinds)
    return Choice(discard, after.steps, useful, after.unseen)
