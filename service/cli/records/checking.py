"""Verifies every source, on all cores when there are many."""

import signal
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from replays.deep import Replayed, replay_computers
from replays.reading import Problem, Unreadable, read
from replays.verdict import Verdict
from replays.verify import verify_record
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
    computers: list[Replayed] | None = None
    """From a deep check, which only an otherwise valid record gets."""


def check_all(
    sources: Sequence[str], trusted: Sequence[str] | None, *, deep: bool = False
) -> Iterator[list[Result]]:
    """Each source's results, in order."""
    job = partial(check, trusted=trusted, deep=deep)
    if len(sources) < PARALLEL_FROM or STANDARD_INPUT in sources:
        yield from map(job, sources)
        return
    from concurrent.futures import ProcessPoolExecutor  # Slow to import, and most runs have no use for it.

    pool = ProcessPoolExecutor(initializer=_leave_interrupts_to_parent)
    try:
        yield from pool.map(job, sources, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def check(source: str, trusted: Sequence[str] | None = None, *, deep: bool = False) -> list[Result]:
    try:
        return [judge(found, trusted, deep=deep) for found in load(source)]
    except SetupError as error:
        return [unavailable(source, error)]


def unavailable(source: str, error: SetupError) -> Result:
    return Result(shown(source), "unreadable", problem="unavailable", message=str(error))


def judge(found: Found, trusted: Sequence[str] | None = None, *, deep: bool = False) -> Result:
    """The user's keys decide who may have signed. Without any, a link's own server does."""
    listed = keys.published(found.server) if found.server else None
    try:
        record = read(found.data)
        verdict = verify_record(record, trusted or listed)
    except Unreadable as error:
        return Result(found.source, "unreadable", problem=error.problem, message=str(error))
    published = verdict.key in listed if listed else None
    computers = replay_computers(record) if deep and verdict.valid else None
    valid = verdict.valid and all(one.status != "failed" for one in computers or ())
    status: Literal["valid", "invalid"] = "valid" if valid else "invalid"
    return Result(
        found.source, status, verdict, server=found.server, published=published, computers=computers
    )


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
