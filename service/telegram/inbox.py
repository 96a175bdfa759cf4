"""Telegram's updates, stored raw before they are confirmed and then handled in order for each chat."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import msgspec
from redis.asyncio import Redis

from service.botapi.updates import Update
from service.redis_errors import REDIS_TROUBLE
from service.store import keys
from service.store.connection import Script, call
from service.store.store import Store
from service.tasks import Tasks, forever, report
from service.telemetry import metrics

log = logging.getLogger(__name__)

REPEAT_SECONDS = 26 * 3600
"""Telegram keeps an update for a day. Ids may restart at random, so each is remembered singly."""
_STORE = Script(__file__, "inbox.lua")
_ATTEMPTS = 3
_RETRY_SECONDS = 0.5


class Received(NamedTuple):
    entry: bytes
    update: Update
    at: int


async def add(store: Store, number: int, update: bytes) -> None:
    await _STORE(store.redis, [keys.INBOX, keys.seen(number)], update, store.pace.now(), REPEAT_SECONDS)


class Inbox:
    def __init__(self, redis: Redis, handle: Callable[[Received], Awaitable[None]]) -> None:
        self._redis, self._handle = redis, handle
        self._lanes: dict[int, deque[Received]] = {}
        self._read_to = b"0"

    async def run(self) -> None:
        async with Tasks() as tasks:
            await forever(partial(self._read, tasks))

    async def _read(self, tasks: Tasks) -> None:
        reply = await call(
            self._redis, "XREAD", "COUNT", 200, "BLOCK", 1000, "STREAMS", keys.INBOX, self._read_to
        )
        for entry, fields in reply[0][1] if reply else ():
            try:
                update = msgspec.json.decode(fields[b"update"], type=Update)
            except (msgspec.DecodeError, RecursionError):
                log.warning("Skipped an update of unknown shape")
                await call(self._redis, "XDEL", keys.INBOX, entry)
            else:
                if update.lane not in self._lanes:
                    self._lanes[update.lane] = deque()
                    tasks.spawn(self._work_through(update.lane))
                self._lanes[update.lane].append(Received(entry, update, int(fields[b"at"])))
            self._read_to = entry

    async def _work_through(self, lane: int) -> None:
        queue = self._lanes[lane]
        while queue:
            try:
                await self._attempt(queue[0])
                await call(self._redis, "XDEL", keys.INBOX, queue[0].entry)
            except REDIS_TROUBLE:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                metrics.UPDATE_SECONDS.observe(time.time() - queue.popleft().at / 1000)
        del self._lanes[lane]

    async def _attempt(self, received: Received) -> None:
        """Handles one update.

        An outage is waited out, but an update that keeps failing is given up, to free its chat.
        """
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                return await self._handle(received)
            except REDIS_TROUBLE:
                raise
            except Exception as error:
                if attempt == _ATTEMPTS:
                    report(f"update {received.update.update_id}", error)
                await asyncio.sleep(_RETRY_SECONDS)
        return None
