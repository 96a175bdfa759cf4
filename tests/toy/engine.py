"""The toy game's rules: each seat calls a coin for a fixed stake against the house.

Version 1 tosses once. Version 2 tosses three times and goes by the majority, so it derives other events.
"""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.disclosure import disclose_listed
from engine.events import Event, Move, Seat, Sit
from engine.game import Game
from engine.refusal import Refusal

Side = Literal["heads", "tails"]
SIDES = ("heads", "tails")


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    stake: Annotated[int, Meta(ge=1, le=1_000)] = 10


class Call(Move, frozen=True):
    seat: Seat
    side: Side


class Toss(Move, frozen=True):
    """Closes calls and entropy, and settles the hand."""


class Landed(Event, frozen=True):
    side: Side


class Paid(Event, frozen=True):
    seat: Seat
    chips: int


class SeatState(Struct, frozen=True):
    call: Side | None = None
    paid: int = 0


class State(Struct, frozen=True):
    """Nothing in it is hidden, so it is also every viewer's view."""

    rules: Rules
    seats: tuple[SeatState, ...] = ()
    landed: tuple[Side, ...] = ()


def decide(tosses, state, move, draws):
    match move:
        case Call(seat) if seat >= len(state.seats):
            raise Refusal("not_seated")
        case Toss():
            coin = draws("coin")
            landed = [SIDES[coin.below(2)] for _ in range(tosses)]
            result, stake = max(SIDES, key=landed.count), state.rules.stake
            calls = {seat: own.call for seat, own in enumerate(state.seats) if own.call}
            paid = [Paid(seat, stake if call == result else -stake) for seat, call in calls.items()]
            return [*map(Landed, landed), *paid]
    return []


def evolve(state, event):
    match event:
        case Sit():
            return replace(state, seats=(*state.seats, SeatState()))
        case Call(seat, side):
            return _with_seat(state, seat, call=side)
        case Landed(side):
            return replace(state, landed=(*state.landed, side))
        case Paid(seat, chips):
            return _with_seat(state, seat, paid=chips)
    return state


def _with_seat(state, seat, **changes):
    seats = list(state.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(state, seats=tuple(seats))


def _version(version, tosses):
    return Game(
        name="coin",
        version=version,
        rules=Rules,
        events=(Call, Toss, Landed, Paid),
        drawn=(Landed,),
        start=State,
        decide=partial(decide, tosses),
        evolve=evolve,
        entry_open=lambda state: not state.landed,
        closing=Toss,
        is_over=lambda state: bool(state.landed),
        holds=lambda state: tuple(
            state.rules.stake if own.call and not own.paid else 0 for own in state.seats
        ),
        net=lambda state: tuple(own.paid for own in state.seats),
        views=lambda state: lambda _seat: state,
        open_view=lambda state: state,
        disclose=lambda _state, event: disclose_listed(event, {Toss: (), Paid: ("seat", "chips")}, {}),
        choices={"stake": (10, 25)},
    )


COIN_1 = _version(1, tosses=1)
COIN_2 = _version(2, tosses=3)
