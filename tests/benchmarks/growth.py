"""Whether anything costs more as hands pile up. Two services run side by side, and take turns."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from statistics import median
from typing import NamedTuple

from service import ids
from service.history import pages
from service.history.figures import figures_of
from service.history.pages import Cursor, Filter
from service.league.standings import standings
from service.store import keys
from tests.benchmarks import report
from tests.benchmarks.crowd import Crowd, playing
from tests.benchmarks.stage import Stage, staged
from tests.benchmarks.tables import HASTE
from tests.servers import eventually, wait_for

SIZES = (10_000, 100_000)
_REAL_HANDS = 4
_REPEATS = 200
_STARTS = 7
_PLAY_SECONDS = 10
_UNUSED_ROOM = ids.new_id()


class _Club(NamedTuple):
    stage: Stage
    crowd: Crowd
    room: str
    person: str
    size: int

    def page(self, only=None, cursor=None):
        return pages.page(self.stage.store.redis, self.person, Filter(only), 20, cursor)


_READS = {
    "the first page of a history": lambda club: club.page(),
    "a page in the middle": lambda club: club.page(cursor=Cursor(club.size // 2, club.size)),
    "a page that finds nothing": lambda club: club.page(_UNUSED_ROOM),
    "a person's figures": lambda club: figures_of(club.stage.store.redis, club.person),
    "a ranking": lambda club: club.stage.store.read(
        club.room, lambda transaction: standings(transaction, club.person, None)
    ),
}


async def growth():
    """Medians with 10,000 and with 100,000 stored hands, all of one room and its four people."""
    async with AsyncExitStack() as stack:
        clubs = [await _club(stack, size) for size in SIZES]
        for club in clubs:
            club.crowd.gap = 0
            club.crowd.delays.clear()
        await asyncio.sleep(_PLAY_SECONDS)
        _compare("a move, until all four sockets have it", [club.crowd.delays for club in clubs])
        for club in clubs:
            club.crowd.gap = 1
        for what, read in _READS.items():
            _compare(what, await _in_turns(clubs, partial(_timed, read), _REPEATS))
        _compare("a worker's start, after its imports", await _in_turns(clubs, _start, _STARTS))


async def _club(stack, size):
    stage = await stack.enter_async_context(staged())
    crowd = await stack.enter_async_context(playing(stage, [await stage.start_worker(HASTE)], 1, 0))
    ((table, sitters),) = crowd.tables.items()

    async def has_played():
        return stage.redis.client.llen(keys.history(sitters[0].id)) >= _REAL_HANDS

    await eventually(has_played, "the first hands")
    crowd.gap = 1
    room = await stage.table_store.room_of(table)
    await asyncio.to_thread(_multiply, stage.redis.client, room, table, sitters, size)
    return _Club(stage, crowd, room, sitters[0].id, size)


def _multiply(redis, room, table, sitters, size):
    """Copies of the real hands and of their entries, which saves an hour of play."""
    record = redis.get(keys.hand(redis.lindex(keys.table_hands(table), 0).decode()))
    past = ids.new_id(room)
    for _ in range(size // 1000):
        copies = [ids.new_id(room) for _ in range(1000)]
        redis.mset(dict.fromkeys(map(keys.hand, copies), record))
        redis.rpush(keys.table_hands(past), *copies)
    redis.lpush(keys.room_tables(room), past)
    for person in sitters:
        for key in (keys.history(person.id), keys.ledger(room, person.id)):
            redis.rpush(key, *redis.lrange(key, -2, -1) * (size // 2))
    wait_for(lambda: not redis.info("persistence")["aof_rewrite_in_progress"], "Redis to rewrite its file")


async def _in_turns(clubs, measure, repeats):
    return list(zip(*[[await measure(club) for club in clubs] for _ in range(repeats)], strict=True))


async def _timed(work, club):
    began = time.perf_counter()
    await work(club)
    return time.perf_counter() - began


async def _start(club):
    began = time.perf_counter()
    worker = await club.stage.start_worker()
    seconds = time.perf_counter() - began
    await worker.stop()
    return seconds


def _compare(what, seconds):
    small, large = (1000 * median(series) for series in seconds)
    report.line(what, f"{small:.2f} ms", f"then {large:.2f} ms: {large / small:.2f}×")
