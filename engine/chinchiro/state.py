"""A round as its events have left it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.chinchiro.events import Bank, Banked, Bet, Close, Paid, Roll, Scored, Throw, Withdraw
from engine.chinchiro.hands import HandName
from engine.chinchiro.rules import Rules
from engine.events import Event, Sit


class SeatState(Struct, frozen=True):
    """A seat's part in the round, or the dealer's, which never has a bet."""

    bet: int = 0
    rolled: bool = False
    throws: tuple[Throw, ...] = ()
    hand: HandName | None = None
    paid: int | None = None
    bets_placed: int = 0

    @property
    def waiting(self) -> bool:
        return self.bet > 0 and self.paid is None


class Round(Struct, frozen=True):
    rules: Rules
    betting: bool = True
    dealer: SeatState = SeatState()
    seats: tuple[SeatState, ...] = ()
    bank: Bank | None = None
    """None while the house banks."""
    banked: Banked | None = None

    @property
    def banker(self) -> int | None:
        return self.bank.seat if self.bank else None

    @property
    def exposure(self) -> int:
        """The most that the unsettled bets can cost whoever banks."""
        return self.rules.worst_loss * sum(place.bet for place in self.seats if place.waiting)

    @property
    def takings(self) -> int:
        """What whoever banks has won so far."""
        return -sum(place.paid or 0 for place in self.seats)

    @property
    def waiting(self) -> list[int]:
        """The seats that have a bet and have not been paid, in playing order."""
        return [seat for seat, place in enumerate(self.seats) if place.waiting]

    @property
    def over(self) -> bool:
        return not self.betting and not self.waiting

    def place(self, seat: int | None) -> SeatState:
        return self.dealer if seat is None else self.seats[seat]


def evolve(round_: Round, event: Event) -> Round:
    match event:
        case Sit():
            return replace(round_, seats=(*round_.seats, SeatState()))
        case Bet(seat, chips):
            return _changed(round_, seat, bet=chips, bets_placed=round_.seats[seat].bets_placed + 1)
        case Bank(seat):
            return _changed(replace(round_, bank=event), seat, bets_placed=round_.seats[seat].bets_placed + 1)
        case Withdraw(seat) if seat == round_.banker:
            return replace(round_, bank=None)
        case Withdraw(seat):
            return _changed(round_, seat, bet=0, rolled=False)
        case Close():
            return replace(round_, betting=False)
        case Roll(seat):
            return _changed(round_, seat, rolled=True)
        case Throw(thrower):
            return _changed(round_, thrower, throws=(*round_.place(thrower).throws, event))
        case Scored(thrower, hand):
            return _changed(round_, thrower, hand=hand)
        case Paid(seat, chips):
            return _changed(round_, seat, paid=chips)
        case Banked():
            return replace(round_, banked=event)
    raise TypeError(f"not a Chinchiro event: {event!r}")


def holds(round_: Round) -> tuple[int, ...]:
    bets = (place.bet * round_.rules.worst_loss if place.waiting else 0 for place in round_.seats)
    return tuple(round_.exposure if seat == round_.banker else held for seat, held in enumerate(bets))


def net(round_: Round) -> tuple[int, ...]:
    paid = (place.paid or 0 for place in round_.seats)
    return tuple(round_.takings if seat == round_.banker else chips for seat, chips in enumerate(paid))


def _changed(round_: Round, seat: int | None, **changes: Any) -> Round:
    place = replace(round_.place(seat), **changes)
    if seat is None:
        return replace(round_, dealer=place)
    return replace(round_, seats=(*round_.seats[:seat], place, *round_.seats[seat + 1 :]))
