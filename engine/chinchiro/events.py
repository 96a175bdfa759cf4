"""A round's moves and outcomes. The dealer has no seat: its events say `seat: null`."""

from engine.chinchiro.hands import Dice, HandName
from engine.events import Event, Move, Seat


class Bet(Move, frozen=True):
    """Places a bet, or replaces the seat's earlier one."""

    seat: Seat
    chips: int


class Withdraw(Move, frozen=True):
    seat: Seat


class Close(Move, frozen=True):
    """Closes betting, and the dealer throws."""


class Roll(Move, frozen=True):
    """Asks for the seat's whole turn, which is played as soon as the seats before it have had theirs."""

    seat: Seat


class Throw(Event, frozen=True):
    seat: Seat | None
    dice: Dice
    spilled: bool = False
    """ションベン: a die left the bowl, so the faces don't count."""


class Scored(Event, frozen=True):
    seat: Seat | None
    hand: HandName


class Paid(Event, frozen=True):
    """From the dealer to the seat; negative for a loss."""

    seat: Seat
    chips: int


EVENTS = (Bet, Withdraw, Close, Roll, Throw, Scored, Paid)
