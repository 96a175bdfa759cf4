"""Entries on their way to the log. They wait in their room's partition, the only one that it can write."""

import secrets
from typing import NamedTuple

from redis.asyncio import Redis

from replays.public_log.entries import Entry
from service.public_log import keys
from service.store.connection import call
from service.store.transaction import Transaction

_REVIEW = b"review:"
"""Begins an item that is no entry, but asks for the log to be compared with the records."""


class Waiting(NamedTuple):
    entries: list[Entry]
    reviews: list[bytes]


def enqueue(transaction: Transaction, entry: Entry) -> None:
    transaction.write("SADD", keys.queue(transaction.room), entry.encode())


async def ask_for_review(redis: Redis, partition: str) -> None:
    await call(redis, "SADD", keys.queue(partition), _REVIEW + secrets.token_bytes(8))


async def waiting(redis: Redis, partition: str) -> Waiting:
    items = await call(redis, "SMEMBERS", keys.queue(partition))
    return Waiting(
        [Entry.decode(item) for item in items if not item.startswith(_REVIEW)],
        [item for item in items if item.startswith(_REVIEW)],
    )


async def remove(redis: Redis, partition: str, items: list[bytes]) -> None:
    if items:
        await call(redis, "SREM", keys.queue(partition), *items)
