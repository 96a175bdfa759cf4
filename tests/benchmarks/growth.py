"""Whether anything costs more as hands pile up. Two services run side by side, and take turns."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from statistics import median
from typing import NamedTuple

from service import ids
from service.history import pages, periods
from service.history.figures import figures_of
from service.history.match_views import matches_page
from service.history.pages import Cursor, Filter
from service.history.scopes import scope_of
from service.history.sheets import read_sheet
from service.history.statistics import statistics
from service.league.standings import standings
from service.rooms import people
from service.store import keys
from service.texts import Texts
from tests.benchmarks import report
from tests.benchmarks.crowd import Crowd, playing
from tests.benchmarks.stage import Stage, staged
from tests.benchmarks.tables import HASTE
from tests.servers import eventually, wait_for
from tests.service.history import past

SIZES = (10_000, 100_000)
_REAL_HANDS = 4
_REPEATS = 200
_STARTS = 7
_PLAY_SECONDS = 10
_TEXTS = Texts("en")
_CLUB, _HANDS_AN_EVENING = 12, 51
_UNUSED_ROOM = ids.new_id()


class _Club(NamedTuple):
    stage: Stage
    crowd: Crowd
    room: str
    person: str
    size: int
    opponent: str

    def page(self, only=None, cursor=None):
        return pages.page(self.stage.store.redis, self.person, Filter(only), 20, cursor)

    def evenings(self, count):
        last = periods.day_of(periods.local(self.stage.store.pace.now(), "UTC")) - 2 * periods.DAY
        return periods.days(last - (count - 1) * periods.DAY, last)

    def scope(self, period):
        return scope_of(self.stage.store, self.room, self.person, period)

    async def sheet(self, period):
        return await read_sheet(self.stage.store.redis, await self.scope(period), None, _TEXTS)

    async def matches(self):
        scopes, pair = [await self.scope("all")], [self.person, self.opponent]
        return await matches_page(self.stage.store.redis, scopes, None, pair, 15, None, _TEXTS)

    async def statistics(self, period):
        return await statistics(self.stage.store.redis, [await self.scope(period)], None)


_READS = {
    "the first page of a history": lambda club: club.page(),
    "a page in the middle": lambda club: club.page(cursor=Cursor(club.size // 2, club.size)),
    "a page that finds nothing": lambda club: club.page(_UNUSED_ROOM),
    "a person's figures": lambda club: figures_of(club.stage.store.redis, club.person),
    "an evening's sheet": lambda club: club.sheet(club.evenings(1)),
    "a month's sheet": lambda club: club.sheet(club.evenings(30)),
    "the sheet of all time": lambda club: club.sheet("all"),
    "a page of matches with one opponent": lambda club: club.matches(),
    "a month's statistics": lambda club: club.statistics(club.evenings(30)),
    "the statistics of all time": lambda club: club.statistics("all"),
    "a ranking": lambda club: club.stage.store.read(
        club.room, lambda transaction: standings(transaction, club.person, None)
    ),
}


async def growth():
    """Medians with 10,000 and with 100,000 stored hands, all of one room."""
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
    members = [
        await people.meet(stage.store.redis, 9_000 + n, f"M{n}", "en") for n in range(_CLUB - len(sitters))
    ]
    count, midnight = size // _HANDS_AN_EVENING, stage.store.pace.now() // past.DAY * past.DAY
    played = past.evenings(room, [*sitters, *members], midnight - count * past.DAY - 4 * past.HOUR, count)
    await past.enter(stage.store, room, members, played)
    return _Club(stage, crowd, room, sitters[0].id, size, sitters[1].id)


def _multiply(redis, room, table, sitters, size):
    """Copies of the real hands and of their entries, which saves an hour of play."""
    record = redis.get(keys.hand(redis.lindex(keys.table_hands(table), 0).decode()))
    closed = ids.new_id(room)
    for _ in range(size // 1000):
        copies = [ids.new_id(room) for _ in range(1000)]
        redis.mset(dict.fromkeys(map(keys.hand, copies), record))
        redis.rpush(keys.table_hands(closed), *copies)
    redis.lpush(keys.room_tables(room), closed)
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
