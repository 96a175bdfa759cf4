"""What a person can ask of a Chinchiro table."""

from service.tables.commands import Amount, Command


class Bet(Command, frozen=True):
    chips: Amount


class Adjust(Command, frozen=True):
    """Changes the bet by this much."""

    chips: Amount


class MaxBet(Command, frozen=True):
    """Bets the most that is allowed."""


class SameBet(Command, frozen=True):
    pass


class BetAndRoll(Command, frozen=True):
    """A whole round in one tap, for somebody who plays alone."""

    chips: Amount


class Bank(Command, frozen=True):
    """Takes the bank for this round."""


class PassBank(Command, frozen=True):
    """Declines the bank, or gives it back."""


class Withdraw(Command, frozen=True):
    pass


class Deal(Command, frozen=True):
    pass


class Roll(Command, frozen=True):
    pass


BETS = (Bet, MaxBet, Adjust, SameBet, BetAndRoll)
ALL = (*BETS, Bank, PassBank, Withdraw, Deal, Roll)
