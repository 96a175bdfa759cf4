"""Hands the data over to another bot.

Rooms, wallets and records carry over, because people and groups have the same ids for every bot. What belongs
to the old bot alone goes: its tables' messages, its pending messages and updates, and its leave to write.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct
from redis.asyncio import Redis

from service.errors import SetupError
from service.ids import PARTITIONS
from service.operations import older_workers
from service.rooms import people
from service.rooms.room import edit_room
from service.store import job_queue, keys, owner, workers
from service.store.answer import Answer, done
from service.store.connection import call
from service.store.owner import Owner
from service.store.scanning import scan
from service.store.transaction import Transaction
from service.tables.flows import Flows
from service.tables.messages import MESSAGE_JOBS
from service.tables.table_store import TableStore

_OF_ONE_BOT = ("oyako:{?}:post:*", "oyako:{?}:receipt:*", "oyako:budget:*", "oyako:{telegram}:*")
"""Message ids and update ids, which another bot counts from its own start, and the old bot's rates."""


class Moved(Struct):
    tables: int = 0
    messages: int = 0
    groups: int = 0


async def move(redis: Redis, bot: Owner, open_tables: Callable[[Redis], Awaitable[TableStore]]) -> Moved:
    """Hands the data over to `bot`.

    The owner changes last, so an interrupted move leaves the new bot refused until it is run again.
    """
    if any(await workers.ask(redis)):
        raise SetupError("a worker is serving from this Redis; stop every `oyako serve` first")
    await older_workers.refuse(redis)
    table_store, moved = await open_tables(redis), Moved()
    store = table_store.store
    for partition in PARTITIONS:
        # Recovering from a rollback leaves messages too, so it mustn't wait for the new bot.
        await store.settle(partition)
        for room in await call(redis, "SMEMBERS", keys.rooms(partition)):
            closed = (await store.transact(room.decode(), partial(_close_room, table_store.flows))).accepted()
            moved.tables += int(closed.details["tables"])
            moved.groups += int(closed.details["groups"])
    for partition in PARTITIONS:
        messages = await job_queue.pending(redis, partition, MESSAGE_JOBS)
        await job_queue.finish(redis, messages)
        moved.messages += len(messages)
    for pattern in _OF_ONE_BOT:
        async for key in scan(redis, pattern):
            await call(redis, "DEL", key)
    async for key in scan(redis, "oyako:user:*"):
        if person := await people.find_user(redis, int(key.rpartition(":")[2])):
            await people.set_reachable(redis, person.id, False)
    await owner.hand_over(redis, bot)
    return moved


def _close_room(flows: Flows, transaction: Transaction) -> Answer:
    room = edit_room(transaction)
    tables, room.chat_instance = list(room.tables), None
    for listed in tables:
        croupier = flows.edit(transaction, listed.id)
        if croupier.table.hand:
            croupier.cancel_hand("moved")
        croupier.shut("host")
        croupier.schedule()
    return done(tables=len(tables), groups=int(room.chat is not None))
