"""Notices workers of an older version, which check the schema only as they start and answer no questions.

Data that was upgraded under them would lose its new fields at their next write.
"""

import asyncio

from redis.asyncio import Redis

from service.errors import SetupError
from service.pace import Pace
from service.store import keys
from service.store.connection import SCHEMA, call

HEARTBEAT_SECONDS = 1.5
"""A worker changes `keys.ALIVE` several times in this long."""
_RECENT_MS = 10_000


async def are_serving(redis: Redis) -> bool:
    heartbeat = await call(redis, "GET", keys.ALIVE)
    is_recent = heartbeat and Pace().now() - int(heartbeat) < _RECENT_MS
    # The lease expires by Redis's clock, so it also shows a worker whose own clock is behind.
    if await _is_upgraded(redis) or not (is_recent or await redis.exists(keys.TELEGRAM_LEASE)):
        return False
    await asyncio.sleep(HEARTBEAT_SECONDS)
    # A worker of this version may have started meanwhile. It raises the schema before its first heartbeat.
    return await call(redis, "GET", keys.ALIVE) != heartbeat and not await _is_upgraded(redis)


async def refuse(redis: Redis) -> None:
    if await are_serving(redis):
        raise SetupError(
            "an older Oyako is serving from this Redis, and the data can't be upgraded under it; "
            "stop every `oyako serve` first"
        )


async def _is_upgraded(redis: Redis) -> bool:
    return int(await call(redis, "GET", keys.SCHEMA) or SCHEMA) >= SCHEMA
