"""A round's moves and outcomes. The dealer's dice say `seat: null`, whoever banks."""

from engine.chinchiro.hands import Dice, HandName
from engine.events import Event, Move, Seat


class Bet(Move, frozen=True):
    """Places a bet, or replaces the seat's earlier one."""

    seat: Seat
    chips: int


class Bank(Move, frozen=True):
    """胴: takes the bank for this round, and puts up `chips` to cover the bets."""

    seat: Seat
    chips: int


class Withdraw(Move, frozen=True):
    """Takes back the seat's bet, or gives its bank back to the house."""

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


class Banked(Event, frozen=True):
    """Ends a round that a seat banked, with what the payments came to. After a loss the bank moves on."""

    seat: Seat
    chips: int
    moves_on: bool


EVENTS = (Bet, Bank, Withdraw, Close, Roll, Throw, Scored, Paid, Banked)
