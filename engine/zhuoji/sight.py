"""Builds views. Whatever is not copied here, no player, spectator or computer can know."""

from functools import lru_cache

from msgspec.structs import replace

from engine.zhuoji import shapes
from engine.zhuoji.chickens import flip_of
from engine.zhuoji.efficiency import unseen_tiles
from engine.zhuoji.events import Discard
from engine.zhuoji.hands import Meld, waits
from engine.zhuoji.position import FirstChicken
from engine.zhuoji.rules import DRAWN_DEALER, HandName, Rules
from engine.zhuoji.settlement import settle
from engine.zhuoji.state import Place, State, legal_moves, position
from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, IN_SUIT, ONE, Counts, Tile, count, size, unpack
from engine.zhuoji.view import Hint, MeldView, SeatView, View, Wait

_Firsts = tuple[tuple[Tile, FirstChicken], ...]

_REMEMBERED = 2**13
"""A move changes one seat or two, so the rest are seen as before. This covers a thousand tables."""
_latest: tuple[State, View] | None = None


def view(state: State, seat: int | None) -> View:
    """What a seat, or with None a spectator, may know."""
    table = _public(state)
    if seat is None or not 0 <= seat < len(state.seats):
        return table
    if state.ending:
        return replace(table, seat=seat)
    place, moves, seats = state.seats[seat], legal_moves(state, seat), list(table.seats)
    seats[seat], is_near = _own_seat(seat, place, tuple(state.first_chickens.items()))
    hints: list[Hint] = []
    ready_on: tuple[Wait, ...] = ()
    if is_near:
        unseen = unseen_tiles(seats, state.offer, state.rules)
        discarded = replace(place, blessed=False)
        for move in moves:
            if isinstance(move, Discard) and not move.declare:
                after = _waits(place.hand - ONE[move.tile], discarded, unseen, state.rules)
                hints += [Hint(move.tile, after, sum(wait.unseen for wait in after))] if after else []
        if state.offer or state.turn != seat:
            ready_on = _waits(place.hand, place, unseen, state.rules)
    return replace(
        table,
        seat=seat,
        seats=tuple(seats),
        moves=moves,
        answer=next((move for move in state.answers if move.seat == seat), None) if state.answers else None,
        passed_win=place.passed_win,
        hints=tuple(hints),
        waits=ready_on,
    )


def open_view(state: State) -> View:
    """Every hand and the wall, for a replay."""
    table = _table(state, all_open=True)
    return table if state.phase == "seating" else replace(table, wall_tiles=state.wall)


def _public(state: State) -> View:
    """The latest is kept, as every seat's view of one state starts from it."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not state:
        latest = _latest = state, _table(state, all_open=False)
    return latest[1]


def _table(state: State, *, all_open: bool) -> View:
    rules, all_open = state.rules, all_open or state.ending is not None
    firsts, ending, seats = tuple(state.first_chickens.items()), state.ending, []
    for seat, place in enumerate(state.seats):
        apart = ending.tile if ending and seat in ending.winners else place.drawn
        seats.append(_seat(seat, place, apart, firsts, all_open))
    return View(
        phase=state.phase,
        prompt=state.prompt,
        seat=None,
        stake=rules.stake,
        dealer=None if state.dealer == DRAWN_DEALER else state.dealer,
        turn=state.turn if state.phase in ("turn", "claims") else None,
        wall=len(state.wall),
        seats=tuple(seats),
        offer=state.offer,
        latest=state.latest,
        ending=state.ending,
        flip=flip_of(state.flip, rules) if state.flip else None,
        settlement=settle(position(state)) if state.settled else None,
        rules=rules,
        fixed_chickens=rules.fixed_chickens,
        weekday_chickens=rules.weekday_chickens,
    )


@lru_cache(maxsize=_REMEMBERED)
def _own_seat(seat: int, place: Place, firsts: _Firsts) -> tuple[SeatView, bool]:
    """And whether it is ready, or can be after a discard."""
    own = replace(
        _seat(seat, place, place.drawn, firsts, False),
        hand=unpack(place.hand - ONE[place.drawn] if place.drawn else place.hand),
        drawn=place.drawn,
    )
    return own, bool(place.hand) and shapes.steps(place.hand, len(place.melds)) <= 0


@lru_cache(maxsize=_REMEMBERED)
def _seat(seat: int, place: Place, apart: Tile | None, firsts: _Firsts, shown: bool) -> SeatView:
    hand = place.hand - ONE[place.drawn] if place.drawn else place.hand
    heroes: dict[Tile, int] = {}
    claimed: list[Tile] = []
    for chicken, first in firsts:
        if first.claimed_by == seat:
            claimed.append(chicken)
        elif first.by == seat and first.claimed_by is None:
            heroes[chicken] = place.river.index(chicken)
    melds = [
        MeldView(meld.kind, meld.tile, meld.size, meld.giver, meld.tile in claimed) for meld in place.melds
    ]
    return SeatView(
        concealed=size(hand),
        hand=unpack(hand) if shown else None,
        has_drawn=apart is not None,
        drawn=apart if shown else None,
        melds=tuple(melds),
        river=place.river,
        hero=heroes.get(CHICKEN),
        declared=place.declared,
        has_pass=place.has_pass,
        black_hero=heroes.get(BLACK_CHICKEN),
        void=place.void,
    )


def _waits(hand: Counts, place: Place, unseen: Counts, rules: Rules) -> tuple[Wait, ...]:
    if hand & IN_SUIT[place.void] or shapes.steps(hand, len(place.melds)):
        return ()
    return tuple(
        Wait(tile, count(unseen, tile), name, rules.hand_points[name], name == "plain" and not place.has_pass)
        for tile, name in _winning_tiles(hand, place.melds, rules)
    )


@lru_cache(maxsize=_REMEMBERED)
def _winning_tiles(hand: Counts, melds: tuple[Meld, ...], rules: Rules) -> tuple[tuple[Tile, HandName], ...]:
    return tuple(waits(hand, melds, rules).items())
