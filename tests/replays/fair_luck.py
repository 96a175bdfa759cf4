"""Fair hands of mahjong, for the luck measures. `python -m tests.replays.fair_luck` measures their ranges."""

import random
from collections import Counter
from itertools import accumulate

from engine.events import CLOCK
from engine.zhuoji import BASELINE, COMPUTERS, ZHUOJI, awaited, timeout_move
from engine.zhuoji.events import Resolve
from engine.zhuoji.luck import trials
from engine.zhuoji.rules import Rules
from replays import luck
from replays.zhuoji.counts import LUCK
from tests.engine.zhuoji.table import Table
from tests.engine.zhuoji.test_random_play import rule_values

HOPELESS = 0
"""The seat that leaves every move to the clock. The others play as the baseline computer does."""


def steps_of(table):
    states = accumulate(table.events, ZHUOJI.evolve, initial=ZHUOJI.start(table.state.rules))
    return list(zip(states, table.events, strict=False))


def played(seed):
    """Under random house rules, with the forms in turn."""
    chance, values = random.Random(f"luck {seed}"), rule_values(2 * seed + 1)
    tiles = Rules(**values).tiles
    table = Table(wall=chance.sample(tiles, len(tiles)), direction=seed, **values)
    while not table.state.settled:
        move = Resolve(by=CLOCK)
        for seat in awaited(table.state)[:1]:
            move = (timeout_move if seat == HOPELESS else COMPUTERS[BASELINE])(table.view(seat))
        table.play(move)
    return table


def by_seat(counts, seats):
    counters = [Counter(hands=1) for _ in range(seats)]
    for count in counts:
        if count.other is None:
            counters[count.seat][count.name] += count.amount
    return counters


def counted(table):
    return by_seat(luck.counts(LUCK, trials(steps_of(table))), len(table.state.seats))


def judged(measures, hands):
    """The readings of some hands' counters together, by measure, and `overall`."""
    total = Counter()
    for hand in hands:
        total.update(hand)
    readings = [luck.read(measure, total) for measure in measures]
    return {reading.measure: reading for reading in readings} | {"overall": luck.overall(readings)}


def coverage(measures, samples):
    """The share of the samples with enough hands that are called usual."""
    verdicts = Counter(
        (name, each.verdict) for hands in samples for name, each in judged(measures, hands).items()
    )
    return {
        name: usual / (usual + verdicts[name, "low"] + verdicts[name, "high"])
        for (name, verdict), usual in verdicts.items()
        if verdict == "usual"
    }


if __name__ == "__main__":
    dealt = [counted(played(seed)) for seed in range(12_000)]
    forms = [dealt[first::5] for first in range(5)]
    seats = [list(own) for hands in forms for own in zip(*hands, strict=True)]
    everything = judged(LUCK, [own for hand in dealt for own in hand])
    print("All together:", ", ".join(f"{name} {each.sigmas:+.1f} sigma" for name, each in everything.items()))
    for size in (8, 16, 48):
        samples = [own[start : start + size] for own in seats for start in range(0, len(own), size)]
        shares = ", ".join(f"{name} {share:.1%}" for name, share in sorted(coverage(LUCK, samples).items()))
        print(f"{len(samples)} samples of {size} hands: {shares}")
