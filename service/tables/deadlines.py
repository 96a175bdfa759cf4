"""Wakes each table when one of its clocks runs out.

The deadlines are in Redis. A worker keeps a timer for those that it set itself, and sweeps up any that are
overdue, which are those of a worker that died. Waking a table twice does no harm.
"""

import asyncio
from functools import partial

from service.ids import PARTITIONS
from service.store import keys
from service.store.connection import call
from service.store.snapshots import Change
from service.tables.table_store import TableStore
from service.tasks import Tasks, forever

OUTAGE_MS = 3000
"""If no worker has reached Redis for this long, players can't have either."""
_SWEEP_SECONDS = 0.5
_OVERDUE_MS = 500
_SWEEP_BATCH = 200


class DeadlineRunner:
    def __init__(self, table_store: TableStore) -> None:
        self._table_store, self._redis, self._now = (
            table_store,
            table_store.store.redis,
            table_store.store.pace.now,
        )
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._waking: set[str] = set()
        self._swept_at = self._resumed_at = 0

    async def run(self) -> None:
        async with Tasks() as tasks:
            watcher = partial(self._watch, tasks)
            self._table_store.store.watchers.append(watcher)
            try:
                await forever(partial(self._sweep, tasks), pause=_SWEEP_SECONDS)
            finally:
                self._table_store.store.watchers.remove(watcher)
                for timer in self._timers.values():
                    timer.cancel()

    def _watch(self, tasks: Tasks, change: Change) -> None:
        for table, due in change.deadlines.items():
            if timer := self._timers.pop(table, None):
                timer.cancel()
            if due is not None:
                delay = (due - self._now() + 1) / 1000
                self._timers[table] = asyncio.get_running_loop().call_later(delay, self._ring, tasks, table)

    def _ring(self, tasks: Tasks, table: str) -> None:
        del self._timers[table]
        # After a silence, wait for the sweep to say whether it was an outage.
        if abs(self._now() - self._swept_at) < OUTAGE_MS:
            tasks.spawn(self._wake(table))

    async def _wake(self, table: str) -> None:
        self._waking.add(table)
        try:
            await self._table_store.expire(table, self._resumed_at)
        finally:
            self._waking.discard(table)

    async def _sweep(self, tasks: Tasks) -> None:
        now = self._now()
        silence = now - int(await call(self._redis, "GET", keys.ALIVE) or now)
        if abs(silence) > OUTAGE_MS:
            await call(self._redis, "SET", keys.RESUMED, now)
        if silence < -OUTAGE_MS:
            await self._restart_clocks(now)
        span = 0, now - _OVERDUE_MS, "LIMIT", 0, _SWEEP_BATCH
        overdue = await asyncio.gather(
            *(
                call(self._redis, "ZRANGEBYSCORE", keys.deadlines(partition), *span)
                for partition in PARTITIONS
            )
        )
        # Only now, so that one partition out of reach counts as an outage too.
        await call(self._redis, "SET", keys.ALIVE, now)
        self._resumed_at = int(await call(self._redis, "GET", keys.RESUMED) or 0)
        self._swept_at = now
        for table in {table.decode() for tables in overdue for table in tables} - self._waking:
            tasks.spawn(self._wake(table))

    async def _restart_clocks(self, now: int) -> None:
        """The time has gone back, so every deadline is further off than it was meant to be."""
        for partition in PARTITIONS:
            for table in await call(self._redis, "ZRANGE", keys.deadlines(partition), 0, -1):
                await self._table_store.expire(table.decode(), now)
