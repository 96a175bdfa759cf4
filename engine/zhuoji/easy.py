"""The easy computer player. It keeps tiles that are near each other in rank, and counts no unseen tiles."""

from engine.zhuoji.efficiency import concealed
from engine.zhuoji.events import Bid, Discard, Give, Kong, SeatMove, Void, Win
from engine.zhuoji.giving import give
from engine.zhuoji.tiles import IN_SUIT, Tile, size, unpack
from engine.zhuoji.view import View

_CLOSENESS = {0: 3, 1: 2, 2: 1}
"""By how many ranks two tiles of a suit lie apart."""


def choose(view: View) -> SeatMove:
    """Takes every win and kong but no pong, gets ready when it can, and else discards its loneliest tile.

    It bids nothing, and gives its three loneliest tiles.
    """
    moves = view.moves
    hand = concealed(view.seats[moves[0].seat])
    if isinstance(moves[0], Win | Kong | Bid):
        return moves[0]
    if isinstance(moves[0], Give):
        return give(view, lambda held, among: min(among, key=lambda tile: _company(tile, unpack(held))))
    if voids := [move for move in moves if isinstance(move, Void)]:
        return min(voids, key=lambda void: size(hand & IN_SUIT[void.suit]))
    if view.offer:
        return moves[-1]
    held, to_ready = unpack(hand), {hint.discard for hint in view.hints}
    discards = (move for move in moves if isinstance(move, Discard))
    return min(discards, key=lambda move: (move.tile not in to_ready, _company(move.tile, held)))


def _company(tile: Tile, held: tuple[Tile, ...]) -> int:
    return sum(_CLOSENESS.get(abs(int(other[0]) - int(tile[0])), 0) for other in held if other[1] == tile[1])
