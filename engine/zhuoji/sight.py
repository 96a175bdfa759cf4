"""Builds views. Whatever is not copied here, no player, spectator or computer can know."""

from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.zhuoji import shapes
from engine.zhuoji.chickens import flip_of
from engine.zhuoji.events import Discard
from engine.zhuoji.hands import Meld, melded, waits
from engine.zhuoji.rules import DRAWN_DEALER, HandName, Rules
from engine.zhuoji.settlement import settle
from engine.zhuoji.state import Place, State, legal_moves, position
from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, IN_SUIT, ONE, Counts, Tile, count, pack, unpack
from engine.zhuoji.view import Hint, MeldView, Own, SeatView, View, Wait


class _Seen(Struct, frozen=True, gc=False):
    """All that follows from one seat's place alone."""

    place: Place
    public: SeatView
    on_show: Counts
    own: Own
    is_near: bool
    """Whether it is ready, or can be after a discard."""


class Sight:
    """One state, as each viewer sees it."""

    __slots__ = ("_seen", "public", "state")

    def __init__(self, state: State, earlier: Self | None = None) -> None:
        """A move changes one seat or two, so the rest are taken from an `earlier` sight."""
        self.state = state
        self._seen: list[_Seen] = [
            earlier._seen[seat] if earlier and earlier._is_alike(state, seat) else _see(state, seat)
            for seat in range(len(state.seats))
        ]
        seats = _open_seats(state) if state.ending else tuple([seen.public for seen in self._seen])
        self.public = _table(state, seats)

    def own(self, seat: int) -> Own:
        """While the hand runs."""
        state, seen = self.state, self._seen[seat]
        own, moves = seen.own, legal_moves(state, seat)
        if moves:
            own = replace(own, moves=moves)
        for answer in state.answers:
            if answer.seat == seat:
                own = replace(own, answer=answer)
        if not seen.is_near:
            return own
        place, unseen = seen.place, self._unseen(seen.place)
        if state.offer or state.turn != seat:
            return replace(own, waits=_waits(place.hand, place, unseen, state.rules))
        discarded, hints = replace(place, blessed=False), []
        for move in moves:
            if isinstance(move, Discard) and not move.declare:
                after = _waits(place.hand - ONE[move.tile], discarded, unseen, state.rules)
                hints += [Hint(move.tile, after, sum(wait.unseen for wait in after))] if after else []
        return replace(own, hints=tuple(hints))

    def view(self, seat: int | None) -> View:
        if seat is None or not 0 <= seat < len(self._seen):
            return self.public
        if self.state.ending:
            return replace(self.public, seat=seat)
        own, seats = self.own(seat), list(self.public.seats)
        seats[seat] = replace(seats[seat], hand=own.hand, drawn=own.drawn)
        return replace(
            self.public,
            seat=seat,
            seats=tuple(seats),
            moves=own.moves,
            answer=own.answer,
            passed_win=own.passed_win,
            hints=own.hints,
            waits=own.waits,
        )

    def _is_alike(self, state: State, seat: int) -> bool:
        seats = self.state.seats
        is_same_place = seat < len(seats) and seats[seat] is state.seats[seat]
        return is_same_place and self.state.first_chickens == state.first_chickens

    def _unseen(self, place: Place) -> Counts:
        offer, unseen = self.state.offer, self.state.rules.heap - place.hand
        for seen in self._seen:
            unseen -= seen.on_show
        return unseen - ONE[offer.tile] if offer and offer.kind != "discard" else unseen


_latest: Sight | None = None


def view(state: State, seat: int | None) -> View:
    """What a seat, or with None a spectator, may know."""
    global _latest  # The next view is mostly of the same state, or of the one after it.
    sight = _latest
    if sight is None or sight.state is not state:
        sight = _latest = Sight(state, sight)
    return sight.view(seat)


def open_view(state: State) -> View:
    """Every hand and the wall, for a replay."""
    table = _table(state, _open_seats(state))
    return table if state.phase == "seating" else replace(table, wall_tiles=state.wall)


def _table(state: State, seats: tuple[SeatView, ...]) -> View:
    rules = state.rules
    return View(
        phase=state.phase,
        prompt=state.prompt,
        seat=None,
        stake=rules.stake,
        dealer=None if state.dealer == DRAWN_DEALER else state.dealer,
        turn=state.turn if state.phase in ("turn", "claims") else None,
        wall=len(state.wall),
        seats=seats,
        offer=state.offer,
        latest=state.latest,
        ending=state.ending,
        flip=flip_of(state.flip, rules) if state.flip else None,
        settlement=settle(position(state)) if state.settled else None,
        rules=rules,
        fixed_chickens=rules.fixed_chickens,
        weekday_chickens=rules.weekday_chickens,
    )


def _see(state: State, seat: int) -> _Seen:
    place = state.seats[seat]
    hand = unpack(place.hand - ONE[place.drawn] if place.drawn else place.hand)
    return _Seen(
        place,
        _seat(state, seat, hand),
        on_show=pack(place.river) + melded(place.melds),
        own=Own(hand, place.drawn, place.passed_win),
        is_near=bool(hand) and shapes.steps(place.hand, len(place.melds)) <= 0,
    )


def _open_seats(state: State) -> tuple[SeatView, ...]:
    ending, seats = state.ending, []
    for seat, place in enumerate(state.seats):
        hand = unpack(place.hand - ONE[place.drawn] if place.drawn else place.hand)
        apart = ending.tile if ending and seat in ending.winners else place.drawn
        seats.append(replace(_seat(state, seat, hand), hand=hand, has_drawn=apart is not None, drawn=apart))
    return tuple(seats)


def _seat(state: State, seat: int, hand: tuple[Tile, ...]) -> SeatView:
    """As the others see it."""
    place = state.seats[seat]
    heroes: dict[Tile, int] = {}
    claimed: list[Tile] = []
    for chicken, first in state.first_chickens.items():
        if first.claimed_by == seat:
            claimed.append(chicken)
        elif first.by == seat and first.claimed_by is None:
            heroes[chicken] = place.river.index(chicken)
    melds = [
        MeldView(meld.kind, meld.tile, meld.size, meld.giver, meld.tile in claimed) for meld in place.melds
    ]
    return SeatView(
        concealed=len(hand),
        hand=None,
        has_drawn=place.drawn is not None,
        drawn=None,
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


@lru_cache(maxsize=2**13)
def _winning_tiles(hand: Counts, melds: tuple[Meld, ...], rules: Rules) -> tuple[tuple[Tile, HandName], ...]:
    return tuple(waits(hand, melds, rules).items())
