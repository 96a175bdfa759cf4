"""Chinchiro's events in words."""

from collections.abc import Sequence

from engine.chinchiro.events import Bank, Banked, Bet, Close, Paid, Roll, Scored, Throw, Withdraw
from engine.events import CLOCK, Event


def tell(event: Event, names: Sequence[str]) -> str:
    def who(seat: int | None) -> str:
        return "The dealer" if seat is None else names[seat]

    match event:
        case Bet(seat, chips):
            return f"{who(seat)} bets {chips}"
        case Bank(seat, chips):
            return f"{who(seat)} takes the bank and deals, with {chips} to cover the bets"
        case Withdraw(seat):
            return f"{who(seat)} withdraws"
        case Close():
            return "Time is up, and betting closes" if event.by == CLOCK else "The host closes betting"
        case Roll(seat):
            return f"{who(seat)} rolls"
        case Throw(thrower, dice, spilled):
            return f"{who(thrower)} {'spills a die' if spilled else 'throws ' + '-'.join(map(str, dice))}"
        case Scored(thrower, hand):
            return f"{who(thrower)} has {hand.replace('_', ' ')}"
        case Paid(seat, 0):
            return f"{who(seat)} ties"
        case Paid(seat, chips):
            return f"{who(seat)} {'wins' if chips > 0 else 'loses'} {abs(chips)}"
        case Banked(seat, chips, True):
            return f"{who(seat)}'s bank loses {-chips}, and moves on"
        case Banked(seat, chips):
            return f"{who(seat)}'s bank {f'wins {chips}' if chips else 'breaks even'}, and stays"
    raise TypeError(f"not a Chinchiro event: {event!r}")
