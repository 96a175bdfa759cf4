"""Which rooms have something to announce, and when to look at each. The rooms can rebuild it."""

from functools import partial

from redis.asyncio import Redis

from service.league.state import League, league_address
from service.store import keys
from service.store.connection import call
from service.store.transaction import Transaction, unpack

_LONGEST_WAIT = 3_600_000
"""No room is put off for longer, so an entry much further ahead shows that the clock has gone back."""
_COMPLETE = "complete"
"""A member of each set, at the front. Without it, the set is rebuilt."""


def due_key(partition: str) -> str:
    return f"oyako:{{{partition[0]}}}:events"


def plan(transaction: Transaction, league: League) -> None:
    room, due = transaction.room, league.next_due(transaction.now)
    if due is None:
        transaction.write("ZREM", due_key(room), room)
    else:
        transaction.write("ZADD", due_key(room), min(due, transaction.now + _LONGEST_WAIT), room)


async def due_rooms(redis: Redis, partition: str, now: int) -> list[str]:
    listed = await call(redis, "ZRANGE", due_key(partition), 0, now, "BYSCORE")
    if _COMPLETE.encode() not in listed:
        await _rebuild(redis, partition, now)
    listed += await call(redis, "ZRANGE", due_key(partition), now + 2 * _LONGEST_WAIT, "+inf", "BYSCORE")
    return [room for room in map(bytes.decode, listed) if room != _COMPLETE]


async def _rebuild(redis: Redis, partition: str, now: int) -> None:
    add = partial(call, redis, "ZADD", due_key(partition), "NX")
    for room in map(bytes.decode, await call(redis, "SMEMBERS", keys.rooms(partition))):
        data = await league_address(room).fetch(redis)
        if data and (due := unpack(data, League).next_due(now)) is not None:
            await add(due, room)
    await add(0, _COMPLETE)
