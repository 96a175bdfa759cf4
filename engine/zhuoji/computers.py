"""Who moves when a person doesn't: the clock, and the computer players. Each sees one view and no more."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.events import Move
from engine.zhuoji import easy, shapes, strong
from engine.zhuoji.efficiency import best_discard, concealed, outlook, unseen_tiles
from engine.zhuoji.events import Discard, Kong, Pong, SeatMove, Void, Win
from engine.zhuoji.hands import AnyMeld, Meld
from engine.zhuoji.options import on_timeout
from engine.zhuoji.tiles import IN_SUIT, ONE, Counts, Tile, count, kinds, size, unpack
from engine.zhuoji.view import SeatView, View

EASY = "easy/1"
BASELINE = "baseline/1"
STRONG = "strong/1"


def timeout_move(view: View) -> SeatMove:
    """The clock's move for a viewer that has legal moves."""
    own = view.seats[view.moves[0].seat]
    return on_timeout(view.moves, concealed(own), own.drawn)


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
    own, unseen = view.seats[moves[0].seat], unseen_tiles(view.seats, view.offer, view.rules)
    hand = concealed(own)
    if voids := [move for move in moves if isinstance(move, Void)]:
        return min(voids, key=lambda void: _cost_of_void(hand, void))
    if view.offer:
        fallback, steps = moves[-1], outlook(hand, own.melds, unseen, own.void).steps
    else:
        discards = [move for move in moves if isinstance(move, Discard)]
        declarations = [move for move in discards if move.declare]
        by_tile = {move.tile: move for move in declarations or discards}
        tile, after = best_discard(hand, own.melds, unseen, by_tile, own.void)
        if declarations:
            return by_tile[tile]
        fallback, steps = by_tile[tile], after.steps
    for move in moves:
        if isinstance(move, Kong) and _steps_after_kong(hand, own, move.tile, unseen) <= steps:
            return move
        if isinstance(move, Pong) and _steps_after_pong(hand, own, move.tile, unseen) < steps:
            return move
    return fallback


def _cost_of_void(hand: Counts, void: Void) -> tuple[int, int]:
    given_up = hand & IN_SUIT[void.suit]
    return shapes.steps(hand - given_up), size(given_up)


def _steps_after_kong(hand: Counts, own: SeatView, tile: Tile, unseen: Counts) -> int:
    others: list[AnyMeld] = [meld for meld in own.melds if meld.tile != tile]
    rest = hand - count(hand, tile) * ONE[tile]
    return outlook(rest, [*others, Meld("added_kong", tile)], unseen, own.void).steps


def _steps_after_pong(hand: Counts, own: SeatView, tile: Tile, unseen: Counts) -> int:
    rest = hand - 2 * ONE[tile]
    allowed = unpack(kinds(rest & IN_SUIT[own.void] or rest))
    return best_discard(rest, [*own.melds, Meld("pong", tile)], unseen, allowed, own.void)[1].steps


COMPUTERS: dict[str, Callable[[View], Move]] = {
    EASY: lambda view: replace(easy.choose(view), by=EASY),
    BASELINE: baseline,
    STRONG: lambda view: replace(strong.choose(view), by=STRONG),
}
