"""What the table shows. Chinchiro hides nothing but the dice still to come, so everyone sees the same."""

from typing import Literal

from msgspec import Struct

from engine.chinchiro.hands import WORST_LOSS, Dice, HandName
from engine.chinchiro.state import Place, Round


class ThrowView(Struct, frozen=True):
    dice: Dice
    spilled: bool


class PlaceView(Struct, frozen=True):
    bet: int
    rolled: bool
    throws: tuple[ThrowView, ...]
    hand: HandName | None
    paid: int | None
    times: int | None
    """The payout as a multiple of the bet, without its sign."""


class View(Struct, frozen=True):
    phase: Literal["betting", "rolling", "over"]
    min_bet: int
    max_bet: int
    hold_times: int
    """A bet holds this many times its size."""
    dealer: PlaceView
    seats: tuple[PlaceView, ...]
    turn: int | None
    """The seat that play is waiting for."""


def view(round_: Round) -> View:
    return View(
        phase="betting" if round_.betting else "over" if round_.over else "rolling",
        min_bet=round_.rules.min_bet,
        max_bet=round_.rules.max_bet,
        hold_times=WORST_LOSS,
        dealer=_place(round_.dealer),
        seats=tuple(map(_place, round_.seats)),
        turn=None if round_.betting else next(iter(round_.waiting), None),
    )


def _place(place: Place) -> PlaceView:
    throws = tuple(ThrowView(throw.dice, throw.spilled) for throw in place.throws)
    times = None if place.paid is None else abs(place.paid) // place.bet
    return PlaceView(place.bet, place.rolled, throws, place.hand, place.paid, times)
