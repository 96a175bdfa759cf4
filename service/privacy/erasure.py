"""Erasing a person's name and Telegram id. Their wallets and seats stay, under an id that leads nowhere.

A request is stored until it is done. It passes through stages, and any of them may be run again:

    asked     they leave their tables, and what they have staked is played out
    detached  their Telegram id leads to nobody, and can't start afresh; what is in flight has time to land
    scrubbed  no room has their name; what is queued from, to or about them is dealt with
    told      the message that says so is on its way, after which their Telegram id is let go
"""

import asyncio
import hmac
import re
from collections.abc import Collection
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from redis.asyncio import Redis

from service.history.memberships import rooms_of
from service.ids import PARTITIONS
from service.operations.keys import ERASED, ERASURES, erased
from service.privacy import scrubbing
from service.records.keyring import Keyring
from service.rooms import people
from service.rooms.people import Person
from service.rooms.room import find_member
from service.store import job_queue, keys
from service.store.connection import REDIS_TROUBLE, call
from service.store.job_queue import Pending, Say, Tell
from service.store.store import Store
from service.store.transaction import pack, unpack
from service.tables.table_store import TableStore
from service.tasks import report
from service.texts import Texts, escape

if TYPE_CHECKING:  # It brings in aiogram, which a restore has no use for.
    from service.services import Services

INTERVAL_SECONDS = 7 * 24 * 3600
"""Between two erasures that give up a wallet. In a week, /daily can give more than a new welcome."""
_SETTLING_SECONDS = 5
_DELIVERY_CHECKS, _DELIVERY_PAUSE_SECONDS = 150, 0.02
"""The last message is watched for, so that somebody who answers it at once isn't turned away."""

Stage = Literal["asked", "detached", "scrubbed", "told"]


class Erasure(Struct):
    person: Person
    stage: Stage = "asked"
    since: int = 0
    names: set[str] = set()
    """All that they have gone by."""


async def request(store: Store, keyring: Keyring, person: Person) -> int:
    """Returns how many seconds it must wait for the last one's interval to pass."""
    await call(store.redis, "HSETNX", ERASURES, person.id, pack(Erasure(person, names={person.name})))
    await call(store.redis, "SADD", ERASED, person.id)
    return await _wait(store, keyring, person)


async def sweep(services: "Services") -> None:
    """Takes each request as far as it can go now. For one worker at a time."""
    for stored in await call(services.store.redis, "HVALS", ERASURES):
        erasure = unpack(stored, Erasure)
        try:
            await _STAGES[erasure.stage](services.table_store, erasure)
        except REDIS_TROUBLE:
            raise
        except Exception as error:
            report(f"erasing {erasure.person.id}", error)


async def erase_again(table_store: TableStore, ids: Collection[str]) -> int:
    """Erases at once, and without a word, those of these people whom a restore has brought back.

    No worker may be running, and no hand may have locked stakes. Returns how many there were.
    """
    redis, count = table_store.store.redis, 0
    for person_id in ids:
        await call(redis, "SADD", ERASED, person_id)
        if person := await people.find(redis, person_id):
            await call(redis, "HSETNX", ERASURES, person_id, pack(Erasure(person, names={person.name})))
        if stored := await call(redis, "HGET", ERASURES, person_id):
            erasure = unpack(stored, Erasure)
            rooms = await scrubbing.rooms_with(redis, erasure.person)
            await _leave(table_store, erasure.person, rooms)
            await people.unlink(redis, erasure.person)
            await _scrub_rooms(table_store, erasure, rooms)
            await job_queue.finish(redis, await _jobs_about(redis, erasure))
            await scrubbing.delete_own_keys(redis, person_id)
            await _let_go(redis, erasure.person)
            count += 1
    return count


async def _detach(table_store: TableStore, erasure: Erasure) -> None:
    store, person = table_store.store, erasure.person
    if await _wait(store, table_store.flows.config.keyring, person):
        return
    if await _leave(table_store, person, await rooms_of(store.redis, person.id)):
        await _advance(store, erasure, "detached")
        await _unlink(store, table_store.flows.config.keyring, person)


async def _scrub(table_store: TableStore, erasure: Erasure) -> None:
    store, person = table_store.store, erasure.person
    was_linked = await _unlink(store, table_store.flows.config.keyring, person)
    if not was_linked and 0 <= store.pace.now() - erasure.since < store.pace.ms(_SETTLING_SECONDS):
        return
    rooms = await scrubbing.rooms_with(store.redis, person)
    if not await _leave(table_store, person, rooms) or was_linked:
        await _advance(store, erasure, "detached")
        return
    await _scrub_rooms(table_store, erasure, rooms)
    await _advance(store, erasure, "scrubbed")
    await _tell(table_store, erasure)


async def _tell(table_store: TableStore, erasure: Erasure) -> None:
    """Queued messages are waited for, not deleted: a courier may have one, or it may be for a namesake."""
    store, person = table_store.store, erasure.person
    await _unlink(store, table_store.flows.config.keyring, person)
    jobs = await _jobs_about(store.redis, erasure)
    if any(pending.at <= erasure.since for pending in jobs) or await _has_unread(store.redis, person):
        return
    await scrubbing.delete_own_keys(store.redis, person.id)
    farewell = Say(f"erased:{person.id}", person.user, Texts(person.language).html("bot.privacy.done"))
    await job_queue.enqueue_reply(store.redis, farewell, store.pace.now())
    await _advance(store, erasure, "told")
    for _ in range(_DELIVERY_CHECKS):
        if await _finish(table_store, erasure):
            return
        await asyncio.sleep(_DELIVERY_PAUSE_SECONDS)


async def _finish(table_store: TableStore, erasure: Erasure) -> bool:
    redis, person = table_store.store.redis, erasure.person
    await people.unlink(redis, person)
    waiting = await job_queue.pending(redis, PARTITIONS[person.user % len(PARTITIONS)])
    if any(_is_to(person, pending) for pending in waiting):
        return False
    await _let_go(redis, person)
    return True


_STAGES = {"asked": _detach, "detached": _scrub, "scrubbed": _tell, "told": _finish}


async def _advance(store: Store, erasure: Erasure, stage: Stage) -> None:
    erasure.stage, erasure.since = stage, store.pace.now()
    await call(store.redis, "HSET", ERASURES, erasure.person.id, pack(erasure))


async def _leave(table_store: TableStore, person: Person, rooms: Collection[str]) -> bool:
    """Whether none of their chips is in play any more."""
    held = 0
    for room in rooms:
        await table_store.dismiss(room, person)
        member = await table_store.store.read(room, lambda t: find_member(t, person.id))
        held += member.held if member else 0
    return not held


async def _unlink(store: Store, keyring: Keyring, person: Person) -> bool:
    """Whether there was anything left to unlink."""
    redis = store.redis
    await call(redis, "SADD", ERASED, person.id)
    is_linked = await call(redis, "GET", keys.user(person.user)) == person.id.encode()
    if is_linked and await rooms_of(redis, person.id):
        await redis.set(_marker(keyring, person), "", ex=INTERVAL_SECONDS)
    return await people.unlink(redis, person)


async def _scrub_rooms(table_store: TableStore, erasure: Erasure, rooms: Collection[str]) -> None:
    for room in rooms:
        erasure.names |= await scrubbing.scrub_room(table_store, room, erasure.person)
    await scrubbing.scrub_receipts(table_store.store.redis, rooms, erasure.names)


async def _let_go(redis: Redis, person: Person) -> None:
    if await people.find_user(redis, person.user) is None:
        await redis.delete(keys.budget(person.user))
    await people.release(redis, person.user)
    await call(redis, "HDEL", ERASURES, person.id)


async def _wait(store: Store, keyring: Keyring, person: Person) -> int:
    """Somebody who came back and was given no chips has gained nothing, and needn't wait."""
    marker = _marker(keyring, person)
    await call(store.redis, "EXPIRE", marker, INTERVAL_SECONDS, "LT")  # If a clock that was ahead set it.
    seconds = max(0, int(await store.redis.ttl(marker)))
    return seconds if seconds and await rooms_of(store.redis, person.id) else 0


def _marker(keyring: Keyring, person: Person) -> str:
    return erased(hmac.digest(keyring.session_key, b"erased %d" % person.user, "sha256").hex()[:32])


async def _jobs_about(redis: Redis, erasure: Erasure) -> list[Pending]:
    person = erasure.person
    names = {text.encode() for name in erasure.names for text in (name, escape(name))}

    def is_about(pending: Pending) -> bool:
        is_named = isinstance(pending.job, Say | Tell) and any(name in pending.stored for name in names)
        return is_named or _is_to(person, pending) or person.id.encode() in pending.stored

    return [
        job for partition in PARTITIONS for job in await job_queue.pending(redis, partition) if is_about(job)
    ]


def _is_to(person: Person, pending: Pending) -> bool:
    return isinstance(pending.job, Say) and pending.job.chat == person.user


async def _has_unread(redis: Redis, person: Person) -> bool:
    """An update from them that was handled after the last message would make them somebody new."""
    mention = re.compile(rb"\b%d\b" % person.user)
    return any(
        mention.search(fields[b"update"]) for _, fields in await call(redis, "XRANGE", keys.INBOX, "-", "+")
    )
