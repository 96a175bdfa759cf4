"""What a round adds to the counters that a room keeps: its luck, and what a seat that banks paid."""

from collections.abc import Iterator

from engine.chinchiro.luck import faced, thrown
from engine.chinchiro.state import Round
from engine.luck import Trial
from replays import luck
from replays.log import Log
from replays.luck import PAID, Measure
from replays.summary import Count

LUCK = (Measure("thrown", per="luck.thrown.turns"), Measure("faced", per="luck.faced.turns"))


def count(log: Log[Round]) -> Iterator[Count]:
    round_ = log.hand.state
    trials = list(_trials(round_))
    yield from luck.counts(LUCK, trials)
    yield from (Count(f"luck.{name}.turns", seat) for name, seat, _ in trials)
    for seat, place in enumerate(round_.seats):
        if round_.banker is not None and place.paid:
            payer, payee = (round_.banker, seat) if place.paid > 0 else (seat, round_.banker)
            yield Count(PAID, payer, abs(place.paid), other=payee)


def _trials(round_: Round) -> Iterator[tuple[str, int, Trial]]:
    """A seat that banks throws the dealer's dice, and faces everybody else's."""
    rules, banker, dealer = round_.rules, round_.banker, round_.dealer.hand
    if dealer is None:
        return
    if banker is not None:
        yield "thrown", banker, thrown(dealer, rules)
    for seat, place in enumerate(round_.seats):
        if place.paid is not None:
            yield "faced", seat, faced(dealer, rules)
        if place.hand:
            yield "thrown", seat, thrown(place.hand, rules)
        if place.hand and banker is not None:
            yield "faced", banker, faced(place.hand, rules)
