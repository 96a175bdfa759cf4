"""The moves that the rules allow a seat: before play, on its turn, and on another seat's tile."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from msgspec.structs import replace

from engine.events import CLOCK, PLAYER
from engine.zhuoji import shapes
from engine.zhuoji.events import Bid, Discard, Give, Kong, Pass, Pong, SeatMove, Void, Win
from engine.zhuoji.hands import earth_dragon_wait, waiting_on, winning_hand
from engine.zhuoji.position import lacks_pass
from engine.zhuoji.rules import EXCHANGED_TILES, HIGHEST_BID, Rules
from engine.zhuoji.state import SeatState, State, win_kind
from engine.zhuoji.tiles import (
    IN_SUIT,
    ONE,
    SUITS,
    TILES,
    Counts,
    Tile,
    count,
    fours,
    higher,
    kinds,
    pack,
    size,
    unpack,
)
from engine.zhuoji.view import Offer, Phase

_TOUCHING = {tile: 0o7 * pack(higher(tile, by) for by in (-1, 0, 1)) for tile in TILES}
"""A hand that holds neither the tile nor a neighbour has no claim on it, but for an earth dragon."""


@cache
def _discards(seat: int) -> dict[Tile, Discard]:
    return {tile: Discard(seat, tile, by=PLAYER) for tile in TILES}


def _bids(seat: int, _: SeatState) -> tuple[SeatMove, ...]:
    return tuple(Bid(seat, points, by=PLAYER) for points in range(HIGHEST_BID + 1))


def _gives(seat: int, place: SeatState) -> tuple[SeatMove, ...]:
    """Any three of the thirteen dealt, in sorted order. The dealer keeps its fourteenth."""
    dealt = unpack(place.hand - ONE[place.drawn] if place.drawn else place.hand)
    return tuple(
        Give(seat, tiles, by=PLAYER) for tiles in dict.fromkeys(combinations(dealt, EXCHANGED_TILES))
    )


def _voids(seat: int, _: SeatState) -> tuple[SeatMove, ...]:
    return tuple(Void(seat, suit, by=PLAYER) for suit in SUITS)


BEFORE_PLAY: dict[Phase, Callable[[int, SeatState], tuple[SeatMove, ...]]] = {
    "bid": _bids,
    "exchange": _gives,
    "void": _voids,
}
"""The phases in which all seats are asked at once, in their order, with a seat's moves in each."""


def on_turn(seat: int, place: SeatState, rules: Rules, wall_left: bool) -> tuple[SeatMove, ...]:
    """A seat's legal moves on its turn. After a pong it has drawn nothing, and can only discard."""
    moves: list[SeatMove] = []
    steps, void_tiles = shapes.steps(place.hand, len(place.melds)), place.void_tiles
    if place.drawn and not void_tiles:
        tile = ONE[place.drawn]
        if steps == shapes.COMPLETE or tile == earth_dragon_wait(place.hand - tile, place.melds, rules):
            moves.append(Win(seat, place.drawn, by=PLAYER))
    if place.drawn and place.declared:
        return (*moves, _discards(seat)[place.drawn])
    if place.drawn and wall_left:
        moves += [Kong(seat, tile, by=PLAYER) for tile in _own_kongs(place)]
    held = unpack(kinds(void_tiles or place.hand))
    if steps <= 0 and not place.has_discarded and not place.melds and size(void_tiles) <= 1:
        ready_after = (tile for tile in held if waiting_on(place.hand - ONE[tile], ()))
        moves += [Discard(seat, tile, declare=True, by=PLAYER) for tile in ready_after]
    return (*moves, *map(_discards(seat).__getitem__, held))


def _own_kongs(place: SeatState) -> tuple[Tile, ...]:
    tiles = fours(place.hand)
    for meld in place.melds:
        tiles |= place.hand & ONE[meld.tile]
    return unpack(tiles & ~IN_SUIT[place.void]) if tiles else ()


def on_offer(state: State, offer: Offer) -> dict[int, tuple[SeatMove, ...]]:
    """The answers open to each seat that has a claim."""
    tile, rules, claims = offer.tile, state.rules, {}
    may_meld = offer.kind == "discard" and state.wall
    for seat, place in enumerate(state.seats):
        if (
            seat == offer.seat
            or place.void == tile[1]
            or not (place.hand & _TOUCHING[tile] or rules.earth_dragon)
        ):
            continue
        moves: list[SeatMove] = []
        name = winning_hand(place.hand, tile, place.melds, rules)
        if name and not place.passed_win and not place.void_tiles:
            kind = win_kind(offer, state.after_kong)
            if not lacks_pass(name, kind, place, state.seats[offer.seat]):
                moves.append(Win(seat, tile, by=PLAYER))
        held = count(place.hand, tile) if may_meld and not place.declared else 0
        if held == 3:
            moves.append(Kong(seat, tile, by=PLAYER))
        if held >= 2:
            moves.append(Pong(seat, tile, by=PLAYER))
        if moves:
            claims[seat] = (*moves, Pass(seat, by=PLAYER))
    return claims


def on_timeout(moves: Sequence[SeatMove], hand: Counts, drawn: Tile | None) -> SeatMove:
    """The clock's move: a win on offer, else the drawn tile, else a pass or the highest tile allowed.

    Before play it bids 0, gives the last three tiles allowed, and names the shortest suit as void.
    """
    seat, chosen = moves[0].seat, moves[-1]
    if isinstance(moves[0], Void):
        chosen = Void(seat, min(SUITS, key=lambda suit: size(hand & IN_SUIT[suit])), by=PLAYER)
    elif isinstance(moves[0], Win | Bid):
        chosen = moves[0]
    elif drawn and _discards(seat)[drawn] in moves:
        chosen = _discards(seat)[drawn]
    return replace(chosen, by=CLOCK)
