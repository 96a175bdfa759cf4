"""Changing a document that belongs to no room."""

from collections.abc import Callable

from redis.asyncio import Redis

from service.store.connection import Script, call
from service.store.transaction import D, pack, unpack

_SWAP = Script(__file__, "swap.lua")


async def update(redis: Redis, key: str, kind: type[D], change: Callable[[D], None]) -> D:
    """Applies `change` to the stored document, again if somebody else wrote it meanwhile."""
    while True:
        before = await call(redis, "GET", key)
        document = unpack(before, kind)
        change(document)
        after = pack(document)
        if after == before or await _SWAP(redis, [key], before, after):
            return document
