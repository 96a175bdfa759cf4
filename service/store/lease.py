"""Work that only one process may do at a time, and that another takes over when that one dies."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from service.store.connection import REDIS_TROUBLE, UNWRITABLE, Script, call
from service.tasks import end

_LEASE = Script(__file__, "lease.lua")
_LIFETIME_SECONDS = 3
_RENEWAL_SECONDS = 0.5


class Lease:
    def __init__(self, redis: Redis, key: str) -> None:
        self._redis, self._key = redis, key
        self._holder = secrets.token_hex(8)
        self._until = 0.0

    async def run(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs `work` whenever the lease is ours, and cancels it before the lease can have lapsed."""
        try:
            while True:
                if await self._renew():
                    await self._hold(asyncio.create_task(work()))
                await asyncio.sleep(_RENEWAL_SECONDS)
        finally:
            with suppress(*REDIS_TROUBLE, TimeoutError):
                await asyncio.wait_for(_LEASE(self._redis, [self._key], self._holder, 0), 1)

    async def _hold(self, task: asyncio.Task[None]) -> None:
        try:
            while not task.done() and await self._renew():
                await asyncio.wait([task], timeout=_RENEWAL_SECONDS)
        finally:
            await end([task])
        if not task.cancelled():
            task.result()

    async def _renew(self) -> bool:
        asked = time.monotonic()
        with suppress(*REDIS_TROUBLE, TimeoutError):
            async with asyncio.timeout(2 * _RENEWAL_SECONDS):
                ours = await self._claim()
            self._until = asked + _LIFETIME_SECONDS if ours else 0
        return time.monotonic() + 3 * _RENEWAL_SECONDS < self._until

    async def _claim(self) -> bool:
        try:
            return bool(await _LEASE(self._redis, [self._key], self._holder, _LIFETIME_SECONDS * 1000))
        except UNWRITABLE:
            # Nobody else can take it either, so the holder stays on to tell people what is wrong.
            return self._until > 0 and await call(self._redis, "GET", self._key) in (
                None,
                self._holder.encode(),
            )
