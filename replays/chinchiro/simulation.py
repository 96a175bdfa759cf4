"""Three computer seats bet at random against the dealer or, in the traditional deal, bank in turn."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from engine.chinchiro import CHINCHIRO, Rules
from engine.chinchiro.events import Bank, Bet, Close, Roll
from engine.chinchiro.hands import WINS
from engine.chinchiro.state import Round
from engine.events import CLOCK, HOUSE, RuleValues, Sit
from replays.log import Log
from replays.simulation import Session

_SEATS = range(3)
_COMPUTER = "random/1"


def hands(
    session: Session, rules: RuleValues | None = None, _players: Sequence[str] = ()
) -> Iterator[Log[Round]]:
    """There are no computer players to choose from, as dice leave a player nothing to decide."""
    chosen, bets, log = msgspec.convert(rules or {}, Rules), session.choices("bets"), None
    banker, cover = 0 if chosen.traditional else None, len(_SEATS) * chosen.max_bet * chosen.worst_loss
    while True:
        log = session.open(CHINCHIRO, chosen, log)
        for seat in _SEATS:
            chips = chosen.min_bet + bets.below(chosen.max_bet - chosen.min_bet + 1)
            move = Bank(seat, cover, by=_COMPUTER) if seat == banker else Bet(seat, chips, by=_COMPUTER)
            log = log.play(Sit(seat, computer=_COMPUTER, by=HOUSE), 0).play(move, 0)
        log = log.play(Close(by=CLOCK), 0)
        for seat in log.hand.state.waiting:
            log = log.play(Roll(seat, by=_COMPUTER), 0)
        if (banked := log.hand.state.banked) and banked.moves_on:
            banker = (banked.seat + 1) % len(_SEATS)
        yield log


class Statistics:
    def __init__(self) -> None:
        self._hands: Counter[str | None] = Counter()
        self._results: Counter[int] = Counter()

    def add(self, round_: Round) -> None:
        self._hands.update(place.hand for place in (round_.dealer, *round_.seats) if place.hand)
        self._results.update((place.paid or 0) // place.bet for place in round_.seats if place.bet)

    def report(self) -> dict[str, dict[str, float]]:
        turns, bets = self._hands.total(), self._results.total()
        won = sum(result * count for result, count in self._results.items())
        return {
            "turns": {name: self._hands[name] / turns for name in WINS},
            "results_in_bets": {
                f"{result:+}": count / bets for result, count in sorted(self._results.items())
            },
            "house": {"edge": -won / bets},
        }
