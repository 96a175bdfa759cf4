"""Luck in counters: what a hand adds to them, and what their sums say. docs/luck.md has the method."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.luck import Trial, summed
from replays.summary import Count

PAID, PASSED, DEALT_IN = "paid", "passed", "dealt_in"
"""Counters of a pair: chips paid to the other, wins passed up on their tile, and wins given to them."""
COVERAGE = 0.95
LEAST_TRIES = 8
_LEAST_VARIANCE = 4
"""Below these two, a sum is too lumpy for the normal curve."""
_REACH = NormalDist().inv_cdf((1 + COVERAGE) / 2)

Verdict = Literal["too_few", "low", "usual", "high"]


class Measure(NamedTuple):
    """One kind of luck. Its text is `luck.<game>.<name>`, and its counters' names are stored."""

    name: str
    per: str | None = None
    """The counter by which it is averaged. Without one it is shown as a total."""
    scale: int = 100
    """Counters are integers, so means and variances are stored times this. It never changes."""
    decimals: int = 1


class Reading(Struct, frozen=True):
    measure: str
    verdict: Verdict
    got: float
    expected: float
    usual: tuple[float, float] | None
    """The range of about 95% of fair results."""
    sigmas: float | None
    """Standard deviations above the odds. Both are None with too few hands."""


class Overall(Struct, frozen=True):
    verdict: Verdict
    sigmas: float | None = None
    percentile: int | None = None
    """The share of fair results that are less lucky, from 1 to 99."""


def counts(measures: Sequence[Measure], trials: Iterable[tuple[str, int, Trial]]) -> Iterator[Count]:
    """From a hand's trials, each with its measure's name and its seat."""
    grouped, scales = defaultdict(list), {measure.name: measure.scale for measure in measures}
    for name, seat, trial in trials:
        grouped[name, seat].append(trial)
    for (name, seat), own in grouped.items():
        got, expected, variance = summed(own)
        yield Count(f"luck.{name}", seat, got)
        yield Count(f"luck.{name}.expected", seat, round(expected * scales[name]))
        yield Count(f"luck.{name}.variance", seat, round(variance * scales[name]))


def read(measure: Measure, counters: Counter[str]) -> Reading:
    name, tries = f"luck.{measure.name}", counters[measure.per or "hands"]
    got, expected = counters[name], counters[f"{name}.expected"] / measure.scale
    variance = counters[f"{name}.variance"] / measure.scale

    def shown(total: float) -> float:
        return round(total / tries if measure.per and tries else total, measure.decimals)

    if tries < LEAST_TRIES or variance < _LEAST_VARIANCE:
        return Reading(measure.name, "too_few", shown(got), shown(expected), None, None)
    sigma = sqrt(variance)
    least, most = max(0, ceil(expected - _REACH * sigma)), floor(expected + _REACH * sigma)
    sigmas, usual = (got - expected) / sigma, (shown(least), shown(most))
    return Reading(measure.name, _verdict(sigmas), shown(got), shown(expected), usual, sigmas)


def overall(readings: Sequence[Reading]) -> Overall:
    """The measures with enough hands, weighted equally. They hardly correlate, so their variances add."""
    known = [each.sigmas for each in readings if each.sigmas is not None]
    if not known:
        return Overall("too_few")
    sigmas = sum(known) / sqrt(len(known))
    return Overall(_verdict(sigmas), sigmas, min(99, max(1, round(100 * NormalDist().cdf(sigmas)))))


def _verdict(sigmas: float) -> Verdict:
    return "low" if sigmas < -_REACH else "high" if sigmas > _REACH else "usual"
