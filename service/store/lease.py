"""Work that only one process may do at a time, and that another takes over when that one dies."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from service.redis_errors import REDIS_TROUBLE, UNWRITABLE
from service.store.connection import Script, call
from service.tasks import end

_LEASE = Script(__file__, "lease.lua")
_LIFETIME_SECONDS = 3
_RENEWAL_SECONDS = 0.5


async def claim(redis: Redis, key: str, holder: str, seconds: int) -> bool:
    """Takes or renews a lease, unless somebody else has it."""
    return bool(await _LEASE(redis, [key], holder, seconds * 1000))


class Lease:
    def __init__(
        self,
        redis: Redis,
        key: str,
        *,
        is_able: Callable[[], bool] = lambda: True,
        stands_in: Callable[[], bool] = lambda: False,
    ) -> None:
        """Unless `is_able`, the work is left to others. `stands_in` must be true of one process at most,
        which does the work while Redis can't be written to, and so no lease can be had.
        """
        self._redis, self._key, self._is_able, self._stands_in = redis, key, is_able, stands_in
        self._holder = secrets.token_hex(8)
        self._until = 0.0
        self._is_stale = False

    async def run(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs `work` whenever the lease is ours, and cancels it before the lease can have lapsed."""
        try:
            while True:
                if await self._renew():
                    self._is_stale = False
                    await self._hold(asyncio.create_task(work()))
                await asyncio.sleep(_RENEWAL_SECONDS)
        finally:
            with suppress(*REDIS_TROUBLE, TimeoutError):
                await asyncio.wait_for(_LEASE(self._redis, [self._key], self._holder, 0), 1)

    def restart(self) -> None:
        """Makes the work begin again, if it is running."""
        self._is_stale = True

    async def _hold(self, task: asyncio.Task[None]) -> None:
        try:
            while not (task.done() or self._is_stale) and await self._renew():
                await asyncio.wait([task], timeout=_RENEWAL_SECONDS)
        finally:
            await end([task])
        if not task.cancelled():
            task.result()

    async def _renew(self) -> bool:
        if not self._is_able():
            self._until = 0
            return False
        asked = time.monotonic()
        with suppress(*REDIS_TROUBLE, TimeoutError):
            async with asyncio.timeout(2 * _RENEWAL_SECONDS):
                ours = await self._claim()
            self._until = asked + _LIFETIME_SECONDS if ours else 0
        return time.monotonic() + 3 * _RENEWAL_SECONDS < self._until

    async def _claim(self) -> bool:
        try:
            return await claim(self._redis, self._key, self._holder, _LIFETIME_SECONDS)
        except UNWRITABLE:
            holder = await call(self._redis, "GET", self._key)
            return self._stands_in() if holder is None else holder == self._holder.encode()
