"""Finds out whether Redis would take a move, without writing anything."""

from redis import exceptions
from redis.asyncio import Redis, RedisCluster

from service.ids import PARTITIONS
from service.store import keys
from service.store.connection import Script

_PROBE = Script(__file__, "probe.lua")


async def probe(redis: Redis) -> None:
    """Raises what a commit would. Each node of a cluster can be full by itself."""
    for partition in PARTITIONS if isinstance(redis, RedisCluster) else PARTITIONS[:1]:
        await _PROBE(redis, [keys.primary(partition)])


def explain(error: Exception) -> str:
    """For the operator."""
    if isinstance(error, exceptions.OutOfMemoryError):
        return "Redis is full, so moves are refused. Raise its `maxmemory`; play then goes on by itself."
    if isinstance(error, exceptions.ReadOnlyError):
        return f"Redis is read-only, so moves are refused. It says: {error}"
    return f"Redis doesn't answer ({type(error).__name__}), so play waits. See Redis's own log."
