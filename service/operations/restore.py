"""Reads a backup into a Redis that no worker is using."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import islice

from redis.asyncio import Redis

from service import history
from service.errors import SetupError
from service.operations.backup_file import Backup
from service.operations.capture import scan
from service.operations.keys import RESTORING
from service.pace import Pace
from service.parlour import Parlour
from service.store import keys
from service.store.connection import Argument, call
from service.tables.recovery import cancel_running_hands

_COMMANDS_PER_TRIP = 200
_HEARTBEAT_SECONDS = 1.5
"""A worker changes `keys.ALIVE` several times in this long."""


async def restore(redis: Redis, backup: Backup, *, replace: bool = False, has_web: bool = True) -> int:
    """Returns how many running hands it cancelled, since their secrets may have become public meanwhile."""
    if await _is_being_served(redis):
        raise SetupError("a worker is serving from this Redis; stop every `oyako serve` first")
    if not replace and await _holds_anything(redis):
        raise SetupError("this Redis is not empty; add --replace to delete the Oyako data that it has")
    await call(redis, "SET", RESTORING, backup.header.at)
    await _clear(redis)
    await _send(redis, (command for value in backup.values() for command in value.commands()))
    await history.rebuild(redis)
    cancelled = await cancel_running_hands(
        await Parlour.open(redis, Pace(), has_web=has_web), reason="restored"
    )
    # The first worker takes the time since as an outage, and so starts every clock afresh.
    await call(redis, "SET", keys.ALIVE, backup.header.at)
    await call(redis, "DEL", RESTORING)
    return cancelled


async def refuse_unfinished(redis: Redis) -> None:
    """For everything else that opens the data."""
    if await redis.exists(RESTORING):
        raise SetupError(
            "a restore into this Redis hasn't finished; if it has died, run it again with --replace"
        )


async def _is_being_served(redis: Redis) -> bool:
    heartbeat = await call(redis, "GET", keys.ALIVE)
    if heartbeat and Pace().now() - int(heartbeat) < 3_600_000:  # Another machine's clock may be far off.
        await asyncio.sleep(_HEARTBEAT_SECONDS)
    return await call(redis, "GET", keys.ALIVE) != heartbeat or bool(await redis.exists(keys.TELEGRAM_LEASE))


async def _holds_anything(redis: Redis) -> bool:
    """Connecting writes the schema."""
    async for key in redis.scan_iter(count=1000):
        if key != keys.SCHEMA.encode():
            return True
    return False


async def _clear(redis: Redis) -> None:
    doomed: list[tuple[Argument, ...]] = []
    async for key in scan(redis, "oyako:*"):
        if key not in (keys.SCHEMA, RESTORING):
            doomed.append(("UNLINK", key))
        if len(doomed) == _COMMANDS_PER_TRIP:
            await _send(redis, doomed)
            doomed = []
    await _send(redis, doomed)


async def _send(redis: Redis, commands: Iterable[tuple[Argument, ...]]) -> None:
    remaining: Iterator[tuple[Argument, ...]] = iter(commands)
    while batch := list(islice(remaining, _COMMANDS_PER_TRIP)):
        pipeline = redis.pipeline(transaction=False)
        for command in batch:
            pipeline.execute_command(*command)
        await pipeline.execute()
