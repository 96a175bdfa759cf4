"""Luck as arithmetic: what chance gave, beside the mean and variance of all that it could have given.

The odds of each trial are those of the moment before it, whatever play led there. So a sum of trials is
expected to equal the sum of their means under any way of playing, and their variances add up.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Trial(NamedTuple):
    """One draw of chance, or the sum of several. More is luckier."""

    got: int
    expected: float
    variance: float


def trial(got: int, outcomes: Iterable[tuple[int, float]]) -> Trial:
    """`outcomes` are all the possible values, each with a weight in proportion to its chance."""
    weights = values = squares = 0.0
    for value, weight in outcomes:
        weights, values, squares = weights + weight, values + value * weight, squares + value**2 * weight
    mean = values / weights
    return Trial(got, mean, squares / weights - mean**2)


def summed(trials: Iterable[Trial]) -> Trial:
    got, expected, variance = zip(Trial(0, 0, 0), *trials, strict=True)
    return Trial(sum(got), sum(expected), sum(variance))
