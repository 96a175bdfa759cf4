"""Whether a table's records follow one another. Each names the head of the one before it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from replays.verdict import Verdict


class Link(Struct, frozen=True):
    """A record's place in its table's chain."""

    number: int
    head: str
    previous: str | None
    key: str | None
    source: str


class Break(Struct, frozen=True):
    """A gap, where hands weren't given, or a fork, where two signed records can't both be true."""

    kind: Literal["gap", "fork"]
    table: str
    reason: str
    sources: tuple[str, str]


def breaks(records: Iterable[tuple[str, Verdict]]) -> list[Break]:
    """The breaks among verdicts, each with its source's name. Invalid records and copies are left out."""
    tables: defaultdict[str, dict[str, Link]] = defaultdict(dict)
    for source, verdict in records:
        if verdict.valid and (opened := verdict.opened) and verdict.head:
            link = Link(opened.number, verdict.head, opened.previous, verdict.key, source)
            tables[opened.table].setdefault(link.head, link)
    return [found for table, links in tables.items() for found in _table_breaks(table, links)]


def _table_breaks(table: str, links: dict[str, Link]) -> Iterator[Break]:
    def fork(one: Link, other: Link, reason: str) -> Break:
        # Anyone can make up a rival record, so it only counts against a signer who signed both.
        signers = "" if one.key == other.key else ", but different keys signed them"
        return Break("fork", table, reason + signers, (one.source, other.source))

    for before, link in pairwise(sorted(links.values(), key=lambda link: link.number)):
        named = links.get(link.previous or "")
        if link.number == before.number:
            yield fork(before, link, f"two different records claim to be hand {link.number}")
        elif named and named.number != link.number - 1:
            yield fork(named, link, f"hand {link.number} names hand {named.number} as the one before it")
        elif link.number > before.number + 1:
            first, last = before.number + 1, link.number - 1
            reason = f"hand {first} is missing" if first == last else f"hands {first} to {last} are missing"
            yield Break("gap", table, reason, (before.source, link.source))
        elif not named:
            yield fork(before, link, f"hand {link.number} doesn't follow this record of hand {before.number}")
