"""Who moves when a person doesn't: the clock, and the computer players. Each sees one view and no more."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.events import Move
from engine.zhuoji.efficiency import best_discard, concealed, outlook, unseen_tiles
from engine.zhuoji.events import Discard, Kong, Pong, SeatMove, Win
from engine.zhuoji.hands import AnyMeld, Meld, Melds
from engine.zhuoji.options import on_timeout
from engine.zhuoji.tiles import ONE, Counts, Tile, count, kinds, unpack
from engine.zhuoji.view import View

BASELINE = "baseline/1"


def timeout_move(view: View) -> SeatMove:
    """The clock's move for a viewer that has legal moves."""
    return on_timeout(view.moves, view.seats[view.moves[0].seat].drawn)


def baseline(view: View) -> SeatMove:
    """Takes every win and declaration, pongs to save a step, and kongs unless that costs one.

    It discards for the fewest steps to ready, then the most useful tiles. Records name this player, so a
    change to any of its choices is a new version.
    """
    return replace(_choose(view), by=BASELINE)


def _choose(view: View) -> SeatMove:
    moves = view.moves
    if isinstance(moves[0], Win) or len(moves) == 1:
        return moves[0]
    own, unseen = view.seats[moves[0].seat], unseen_tiles(view.seats, view.offer)
    hand = concealed(own)
    if view.offer:
        fallback, steps = moves[-1], outlook(hand, own.melds, unseen).steps
    else:
        discards = [move for move in moves if isinstance(move, Discard)]
        declarations = [move for move in discards if move.declare]
        by_tile = {move.tile: move for move in declarations or discards}
        tile, after = best_discard(hand, own.melds, unseen, by_tile)
        if declarations:
            return by_tile[tile]
        fallback, steps = by_tile[tile], after.steps
    for move in moves:
        if isinstance(move, Kong) and _steps_after_kong(hand, own.melds, move.tile, unseen) <= steps:
            return move
        if isinstance(move, Pong) and _steps_after_pong(hand, own.melds, move.tile, unseen) < steps:
            return move
    return fallback


def _steps_after_kong(hand: Counts, melds: Melds, tile: Tile, unseen: Counts) -> int:
    others: list[AnyMeld] = [meld for meld in melds if meld.tile != tile]
    return outlook(hand - count(hand, tile) * ONE[tile], [*others, Meld("added_kong", tile)], unseen).steps


def _steps_after_pong(hand: Counts, melds: Melds, tile: Tile, unseen: Counts) -> int:
    rest = hand - 2 * ONE[tile]
    return best_discard(rest, [*melds, Meld("pong", tile)], unseen, unpack(kinds(rest)))[1].steps


COMPUTERS: dict[str, Callable[[View], Move]] = {BASELINE: baseline}
