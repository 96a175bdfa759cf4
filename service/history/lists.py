"""Lists in order of time, which only grow. Each item begins with its moment, for Redis to search by."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from redis.asyncio import Redis

from service.store.connection import Script, call
from service.store.transaction import pack, unpack

D = TypeVar("D", bound=Struct)

_MOMENT_BYTES = 6
_COUNT_BEFORE = Script(__file__, "count_before.lua")


def stamped(at: int, item: Struct) -> bytes:
    return at.to_bytes(_MOMENT_BYTES, "big") + pack(item)


def unstamped(data: bytes, kind: type[D]) -> tuple[int, D]:
    return int.from_bytes(data[:_MOMENT_BYTES], "big"), unpack(data[_MOMENT_BYTES:], kind)


async def count_before(redis: Redis, key: str, *moments: int) -> list[int]:
    """For each moment, how many items are earlier."""
    return list(await _COUNT_BEFORE(redis, [key], *moments))


async def stretch(redis: Redis, key: str, kind: type[D], start: int, stop: int) -> list[tuple[int, D]]:
    """The items from `start` up to `stop`, each with its moment."""
    stored = await call(redis, "LRANGE", key, start, stop - 1) if start < stop else ()
    return [unstamped(data, kind) for data in stored]


async def picked(redis: Redis, key: str, kind: type[D], positions: Iterable[int]) -> list[tuple[int, D]]:
    pipeline = redis.pipeline(transaction=False)
    for position in positions:
        pipeline.lindex(key, position)
    return [unstamped(data or b"", kind) for data in await pipeline.execute()]
