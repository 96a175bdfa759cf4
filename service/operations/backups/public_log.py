"""The public log in a backup: its head and entries. A restore works out the hashes and the index again."""

from collections.abc import AsyncIterator

from redis.asyncio import Redis

from replays.public_log import tiles
from replays.public_log.entries import Entry, Kind
from service.operations.values import Value
from service.pace import Pace
from service.public_log import keys
from service.public_log.log import PublicLog
from service.public_log.tree import Tree, TreeHead
from service.store.connection import call
from service.store.transaction import pack


async def values(redis: Redis) -> AsyncIterator[Value]:
    """Damage is copied as it is, as it is no reason to refuse a backup."""
    head = (await Tree.latest(redis)).head
    if head.size:
        yield Value.of(keys.HEAD, "string", pack(head))
    for number, start in enumerate(range(0, head.size, tiles.WIDTH)):
        entries = tiles.unbundle(await call(redis, "GET", keys.tile(0, number)) or b"")
        yield Value.of(keys.tile(0, number), "string", tiles.bundle(entries[: head.size - start]))


async def rebuild(redis: Redis, latest: TreeHead) -> int | None:
    """Rebuilds the restored log, and enters the restore in it.

    Returns how many entries the `latest` head that is known had, if the log has forked from it.
    """
    saved = (await Tree.latest(redis)).head
    await call(redis, "DEL", keys.HEAD)
    for number in range(-(-saved.size // tiles.WIDTH)):
        if entries := tiles.unbundle(await call(redis, "GETDEL", keys.tile(0, number)) or b""):
            await (await Tree.latest(redis)).append([Entry.decode(data) for data in entries])
    tree, pace = await Tree.latest(redis), Pace()
    for lost in (latest, saved):
        if not await tree.extends(lost.size, lost.root):
            await PublicLog(redis, pace).admit_fork(tree, lost)
            return lost.size
    if saved.size:
        await PublicLog(redis, pace).append([Entry(Kind.RESTORED, pace.now(), saved.root)])
    return None
