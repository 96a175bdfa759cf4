"""A period's counters in one room, by name: for each person, and for each pair of people."""

from collections import Counter, defaultdict
from typing import NamedTuple

from redis.asyncio import Redis

from service.history import sums
from service.history.journal import Journal
from service.history.periods import Span

COMPUTERS = ""
"""In place of a person's id, for all computer seats together."""


class Counted(NamedTuple):
    """Whoever or whatever is missing from it has zero."""

    own: defaultdict[str, Counter[str]]
    """By person: `hands`, `net`, `won`, `lost`, `hand.<kind>`, and the game's figures and counts."""
    pairs: defaultdict[tuple[str, str], Counter[str]]
    """By a person and another: the game's counts, and for two people the `hands` that they shared, the first
    one's `net` in those, and in how many the first came out `ahead` of the second.
    """


async def read(redis: Redis, journal: Journal, span: Span, game: str, person: str | None = None) -> Counted:
    """With `person`, only their own counters and the pairs that they are in, which is less work."""
    counted, words = Counted(defaultdict(Counter), defaultdict(Counter)), journal.words
    if game not in span.runs or (person is not None and person not in words):
        return counted
    only = None if person is None else words.index(person)
    summed = await sums.total(redis, journal, game, span.runs[game], "counters", only)
    for (who, other, name), amount in summed.items():
        counters = counted.own[words[who]] if other == sums.ALONE else counted.pairs[words[who], words[other]]
        counters[words[name]] = amount
    return counted
