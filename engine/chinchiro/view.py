"""What the table shows. Chinchiro hides nothing but the dice still to come, so everyone sees the same."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from engine.chinchiro.hands import Dice, HandName
from engine.chinchiro.state import Round, SeatState


class ThrowView(Struct, frozen=True):
    dice: Dice
    spilled: bool


class PlaceView(Struct, frozen=True):
    bet: int
    rolled: bool
    throws: tuple[ThrowView, ...]
    hand: HandName | None
    """None until its turn, and for good if the dealer's hand ended the round at once."""
    paid: int | None
    times: int | None
    """The payout as a multiple of the bet, without its sign."""


class BankView(Struct, frozen=True):
    seat: int
    chips: int
    """What it put up."""
    room: int
    """How much more in bets it can take."""
    net: int
    moves_on: bool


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
    traditional: bool
    bank: BankView | None
    """None while the house banks. A banker's dice are the dealer's, and its own place has no bet."""
    at_once: bool
    """Whether the dealer's hand settled every bet unthrown."""


def view(round_: Round) -> View:
    return View(
        phase="betting" if round_.betting else "over" if round_.over else "rolling",
        min_bet=round_.rules.min_bet,
        max_bet=round_.rules.max_bet,
        hold_times=round_.rules.worst_loss,
        dealer=_place(round_.dealer),
        seats=tuple(map(_place, round_.seats)),
        turn=None if round_.betting else next(iter(round_.waiting), None),
        traditional=round_.rules.traditional,
        bank=_bank(round_),
        at_once=round_.dealer.hand in round_.rules.at_once,
    )


def _bank(round_: Round) -> BankView | None:
    if (bank := round_.bank) is None:
        return None
    room = (bank.chips - round_.exposure) // round_.rules.worst_loss if round_.betting else 0
    moves_on = round_.banked is not None and round_.banked.moves_on
    return BankView(bank.seat, bank.chips, room, round_.takings, moves_on)


def _place(place: SeatState) -> PlaceView:
    throws = tuple(ThrowView(throw.dice, throw.spilled) for throw in place.throws)
    times = None if place.paid is None else abs(place.paid) // place.bet
    return PlaceView(place.bet, place.rolled, throws, place.hand, place.paid, times)


def views(round_: Round) -> Callable[[int | None], View]:
    """Dice hide nothing, so every viewer gets the same view."""
    shared = view(round_)
    return lambda _seat: shared
