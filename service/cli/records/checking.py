"""Verifies every source, on all cores when there are many."""

import signal
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from replays.reading import Problem, Unreadable
from replays.verdict import Verdict
from replays.verify import verify
from service.cli.records import keys
from service.cli.records.sources import STANDARD_INPUT, Found, load, shown
from service.errors import SetupError

PARALLEL_FROM = 200
"""Fewer sources are done sooner than processes can be started."""
_BATCH = 25


class Result(Struct, frozen=True):
    source: str
    status: Literal["valid", "invalid", "unreadable"]
    verdict: Verdict | None = None
    problem: Problem | Literal["unavailable"] | None = None
    message: str | None = None
    """The problem in words."""
    server: str | None = None
    published: bool | None = None
    """Whether the link's server lists the key that signed. None for a file, or a server without a list."""


def check_all(sources: Sequence[str], trusted: Sequence[str] | None) -> Iterator[list[Result]]:
    """Each source's results, in order."""
    job = partial(check, trusted=trusted)
    if len(sources) < PARALLEL_FROM or STANDARD_INPUT in sources:
        yield from map(job, sources)
        return
    from concurrent.futures import ProcessPoolExecutor  # Slow to import, and most runs have no use for it.

    pool = ProcessPoolExecutor(initializer=_leave_interrupts_to_parent)
    try:
        yield from pool.map(job, sources, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def check(source: str, trusted: Sequence[str] | None = None) -> list[Result]:
    try:
        return [judge(found, trusted) for found in load(source)]
    except SetupError as error:
        return [unavailable(source, error)]


def unavailable(source: str, error: SetupError) -> Result:
    return Result(shown(source), "unreadable", problem="unavailable", message=str(error))


def judge(found: Found, trusted: Sequence[str] | None = None) -> Result:
    """The user's keys decide who may have signed. Without any, a link's own server does."""
    listed = keys.published(found.server) if found.server else None
    try:
        verdict = verify(found.data, trusted or listed)
    except Unreadable as error:
        return Result(found.source, "unreadable", problem=error.problem, message=str(error))
    published = verdict.key in listed if listed else None
    status: Literal["valid", "invalid"] = "valid" if verdict.valid else "invalid"
    return Result(found.source, status, verdict, server=found.server, published=published)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
