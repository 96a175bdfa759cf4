"""Builds views. Whatever is not copied here, no player, spectator or computer can know."""

from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from engine.zhuoji.chickens import flip_of
from engine.zhuoji.efficiency import steps_to_ready
from engine.zhuoji.events import Discard, SeatMove
from engine.zhuoji.hands import Meld, melded, waits
from engine.zhuoji.points import points_of
from engine.zhuoji.rules import DRAWN_DEALER, HandName, Rules
from engine.zhuoji.scoring import added_by, win_points
from engine.zhuoji.settlement import settle
from engine.zhuoji.state import SeatState, State, legal_moves, position
from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, IN_SUIT, ONE, Counts, Tile, count, pack, size, unpack
from engine.zhuoji.view import Chickens, Flip, Hint, MeldView, Own, SeatView, View, Wait


class _SeatParts:
    """What follows from one seat's place alone. Each part is worked out at its first use."""

    __slots__ = ("is_near", "on_show", "own", "place", "public", "unseen", "waits")

    def __init__(self, place: SeatState) -> None:
        self.place = place
        self.public: SeatView | None = None
        self.on_show: Counts | None = None
        self.own: Own | None = None
        self.is_near = False
        """With `own`: whether the seat is ready, or can be after a discard."""
        self.unseen: Counts | None = None
        self.waits: tuple[Wait, ...] = ()
        """While those tiles are unseen."""


class ViewBuilder:
    """Builds each viewer's view of one state, and works out what they share once."""

    __slots__ = ("_hidden", "_public", "_seats", "state")

    def __init__(self, state: State, earlier: Self | None = None) -> None:
        """A move changes one seat or two, so the others' parts are taken from an `earlier` builder."""
        self.state = state
        self._public: View | None = None
        self._hidden: Counts | None = None
        self._seats: list[_SeatParts]
        if (
            earlier
            and earlier.state.first_chickens == state.first_chickens
            and len(earlier._seats) == len(state.seats)
        ):
            self._seats = [
                parts if parts.place is state.seats[seat] else _SeatParts(state.seats[seat])
                for seat, parts in enumerate(earlier._seats)
            ]
        else:
            self._seats = list(map(_SeatParts, state.seats))

    @property
    def public(self) -> View:
        if self._public is None:
            state, seats = self.state, []
            for seat, parts in enumerate(self._seats):
                parts.public = parts.public or _seat(state, seat)
                seats.append(parts.public)
            self._public = _table(state, _open_seats(state) if state.ending else tuple(seats))
        return self._public

    def own(self, seat: int) -> Own:
        """What the seat knows and a spectator doesn't, while the hand runs."""
        state, parts = self.state, self._seats[seat]
        place, own = parts.place, parts.own
        if own is None:
            own = parts.own = Own(_standing(place), place.drawn, place.passed_win, place.received)
            parts.is_near = place.hand != 0 and steps_to_ready(place.hand, place.melds, state.rules) <= 0
        if moves := legal_moves(state, seat):
            own = replace(own, moves=moves)
        for answer in state.answers:
            if answer.seat == seat:
                own = replace(own, answer=answer)
        if not parts.is_near or state.phase == "exchange":
            return own
        unseen = self._out_of_sight() - place.hand
        if state.offer or state.turn != seat:
            if unseen != parts.unseen:
                parts.unseen, parts.waits = unseen, _waits(state, seat, place, place.hand, unseen)
            return replace(own, waits=parts.waits)
        return replace(own, hints=_hints(state, seat, moves, unseen))

    def view(self, seat: int | None) -> View:
        if seat is None or not 0 <= seat < len(self._seats):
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
            received=own.received,
            hints=own.hints,
            waits=own.waits,
        )

    def _out_of_sight(self) -> Counts:
        """The tiles that a spectator can't see."""
        if self._hidden is None:
            offer, hidden = self.state.offer, self.state.rules.tile_counts
            for parts in self._seats:
                if parts.on_show is None:
                    parts.on_show = pack(parts.place.river) + melded(parts.place.melds)
                hidden -= parts.on_show
            self._hidden = hidden - ONE[offer.tile] if offer and offer.kind != "discard" else hidden
        return self._hidden


def open_view(state: State) -> View:
    """Every hand and the wall, for a replay."""
    table = _table(state, _open_seats(state))
    return table if state.phase in ("seating", "bid") else replace(table, wall_tiles=state.wall)


def _table(state: State, seats: tuple[SeatView, ...]) -> View:
    rules = state.rules
    flip = flip_of(state.flip, rules) if state.flip else None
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
        flip=flip,
        settlement=settle(position(state)) if state.settled else None,
        rules=rules,
        fixed_chickens=rules.fixed_chickens,
        weekday_chickens=rules.weekday_chickens,
        chickens=_chickens(rules, flip),
        exchange=state.exchange,
    )


def _chickens(rules: Rules, flip: Flip | None) -> Chickens:
    if flip and flip.wind:
        return Chickens((), ())
    held = fixed = rules.fixed_chickens
    if named := rules.weekday_chickens + (flip.chickens if flip else ()):
        held = tuple(dict.fromkeys(fixed + named))
    return Chickens(held, fixed if rules.inner_only else held)


def _standing(place: SeatState) -> tuple[Tile, ...]:
    """The concealed tiles, without the one just drawn."""
    return unpack(place.hand - ONE[place.drawn] if place.drawn else place.hand)


def _open_seats(state: State) -> tuple[SeatView, ...]:
    ending, seats = state.ending, []
    for seat, place in enumerate(state.seats):
        hand = _standing(place)
        apart = ending.tile if ending and seat in ending.winners else place.drawn
        seats.append(replace(_seat(state, seat), hand=hand, has_drawn=apart is not None, drawn=apart))
    return tuple(seats)


def _seat(state: State, seat: int) -> SeatView:
    """A seat as the other viewers see it."""
    place = state.seats[seat]
    heroes: dict[Tile, int] = {}
    claimed: list[Tile] = []
    for chicken, first in state.first_chickens.items():
        if first.claimed_by == seat:
            claimed.append(chicken)
        elif first.by == seat and first.claimed_by is None:
            heroes[chicken] = place.river.index(chicken)
    melds: tuple[MeldView, ...] = ()
    for meld in place.melds:
        melds += (MeldView(meld.kind, meld.tile, meld.size, meld.giver, meld.tile in claimed),)
    has_drawn = place.drawn is not None
    return SeatView(
        concealed=size(place.hand) - has_drawn,
        hand=None,
        has_drawn=has_drawn,
        drawn=None,
        melds=melds,
        river=place.river,
        hero=heroes.get(CHICKEN),
        declared=place.declared,
        has_pass=place.has_pass,
        black_hero=heroes.get(BLACK_CHICKEN),
        void=place.void,
        bid=place.bid,
    )


def _hints(state: State, seat: int, moves: tuple[SeatMove, ...], unseen: Counts) -> tuple[Hint, ...]:
    place = replace(state.seats[seat], blessed=False)
    declaring, hints = {}, []
    for move in moves:
        if isinstance(move, Discard):
            hand = place.hand - ONE[move.tile]
            if move.declare:  # These come before the plain discards.
                declaring[move.tile] = _waits(state, seat, replace(place, declared=True), hand, unseen)
            elif after := _waits(state, seat, place, hand, unseen):
                left = sum(wait.unseen for wait in after)
                hints.append(Hint(move.tile, after, left, declaring.get(move.tile, ())))
    return tuple(hints)


def _waits(state: State, seat: int, place: SeatState, hand: Counts, unseen: Counts) -> tuple[Wait, ...]:
    rules = state.rules
    if hand & IN_SUIT[place.void] or steps_to_ready(hand, place.melds, rules):
        return ()
    points, lacks_pass, is_dealer = points_of(rules).hands, not place.has_pass, seat == state.dealer
    payers = (payer for payer in range(len(state.seats)) if payer != seat)
    added = {added_by(rules, state.seats[payer], is_dealer=payer == state.dealer) for payer in payers}
    found: list[Wait] = []
    pays: dict[HandName, tuple[int, int]] = {}
    for tile, name in _winning_tiles(hand, place.melds, rules):
        if name not in pays:
            pays[name] = (
                win_points(rules, name, "self_draw", place, is_dealer=is_dealer) + min(added),
                win_points(rules, name, "discard", place, is_dealer=is_dealer) + min(added),
            )
        needs_pass = name == "plain" and lacks_pass
        found.append(
            Wait(tile, count(unseen, tile), name, points[name], needs_pass, *pays[name], len(added) > 1)
        )
    return tuple(found)


@lru_cache(maxsize=2**13)
def _winning_tiles(hand: Counts, melds: tuple[Meld, ...], rules: Rules) -> tuple[tuple[Tile, HandName], ...]:
    return tuple(waits(hand, melds, rules).items())
