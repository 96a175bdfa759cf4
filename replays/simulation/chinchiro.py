"""Three computer seats bet at random against the dealer."""

from collections import Counter
from collections.abc import Iterator

from engine.chinchiro import CHINCHIRO, Rules
from engine.chinchiro.events import Bet, Close, Roll
from engine.chinchiro.hands import WINS
from engine.chinchiro.state import Round
from engine.events import CLOCK, HOUSE, Sit
from replays.log import Log
from replays.simulation.session import Session

_SEATS = range(3)
_COMPUTER = "random/1"


def hands(session: Session) -> Iterator[Log[Round]]:
    rules, bets, log = Rules(), session.choices("bets"), None
    while True:
        log = session.open(CHINCHIRO, rules, log)
        for seat in _SEATS:
            chips = rules.min_bet + bets.below(rules.max_bet - rules.min_bet + 1)
            log = log.play(Sit(seat, computer=_COMPUTER, by=HOUSE), 0).play(Bet(seat, chips, by=_COMPUTER), 0)
        log = log.play(Close(by=CLOCK), 0)
        for seat in _SEATS:
            log = log.play(Roll(seat, by=_COMPUTER), 0)
        yield log


class Statistics:
    def __init__(self) -> None:
        self._hands: Counter[str | None] = Counter()
        self._results: Counter[int] = Counter()

    def add(self, round_: Round) -> None:
        self._hands.update(place.hand for place in (round_.dealer, *round_.seats))
        self._results.update((place.paid or 0) // place.bet for place in round_.seats)

    def report(self) -> dict[str, dict[str, float]]:
        """Tables of shares, each between 0 and 1, by title."""
        turns, bets = self._hands.total(), self._results.total()
        won = sum(result * count for result, count in self._results.items())
        return {
            "turns": {name: self._hands[name] / turns for name in WINS},
            "results_in_bets": {
                f"{result:+}": count / bets for result, count in sorted(self._results.items())
            },
            "house": {"edge": -won / bets},
        }
