"""Erasing a person's name and Telegram id. Their wallets and seats stay, under an id that leads nowhere.

A request is stored until it is done. It passes through stages, and any of them may be run again:

    asked     they leave their tables, and what they have staked is played out
    detached  their Telegram id no longer leads to them; what was in flight gets a moment to land
    scrubbed  no room has their name; messages already queued, and a last one to them, are delivered
"""

import hmac
from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from service import history, outbox
from service.ids import PARTITIONS
from service.operations import scrubbing
from service.operations.keys import ERASURES, erased
from service.outbox import Say
from service.parlour import Parlour
from service.rooms.people import Person
from service.rooms.room import find_member
from service.services import Services
from service.store import keys
from service.store.connection import REDIS_TROUBLE, call
from service.store.transaction import pack, unpack
from service.tasks import report
from service.texts import Texts, escape

INTERVAL_SECONDS = 7 * 24 * 3600
"""Between two erasures that give up a wallet. In a week, /daily can give more than a new welcome."""
_SETTLING_SECONDS = 5


class Erasure(Struct):
    person: Person
    stage: Literal["asked", "detached", "scrubbed"] = "asked"
    since: int = 0
    names: set[str] = set()
    """All that they have gone by."""


async def request(parlour: Parlour, person: Person) -> int:
    """Returns how many seconds it must wait for the last one's interval to pass."""
    await call(parlour.redis, "HSETNX", ERASURES, person.id, pack(Erasure(person, names={person.name})))
    return await _wait(parlour, person)


async def sweep(services: Services) -> None:
    """Takes each request as far as it can go now. For one worker at a time."""
    for stored in await call(services.parlour.redis, "HVALS", ERASURES):
        erasure = unpack(stored, Erasure)
        try:
            await _STAGES[erasure.stage](services, erasure)
        except REDIS_TROUBLE:
            raise
        except Exception as error:
            report(f"erasing {erasure.person.id}", error)


async def _detach(services: Services, erasure: Erasure) -> None:
    parlour, person = services.parlour, erasure.person
    if await _wait(parlour, person):
        return
    if await _leave(services, person, await history.rooms_of(parlour.redis, person.id)):
        await _advance(parlour, erasure, "detached")
        await _unlink(parlour, person)


async def _scrub(services: Services, erasure: Erasure) -> None:
    parlour, person = services.parlour, erasure.person
    was_linked = await _unlink(parlour, person)
    if not was_linked and parlour.pace.now() < erasure.since + parlour.pace.ms(_SETTLING_SECONDS):
        return
    rooms = await scrubbing.rooms_with(parlour.redis, person)
    if not await _leave(services, person, rooms) or was_linked:
        await _advance(parlour, erasure, "detached")
        return
    for room in rooms:
        erasure.names |= await scrubbing.scrub_room(parlour, room, person.id)
    await scrubbing.scrub_receipts(parlour.redis, rooms, erasure.names)
    farewell = Say(f"erased:{person.id}", person.user, Texts(person.language).html("bot.privacy.done"))
    await outbox.enqueue_reply(parlour.redis, farewell, parlour.pace.now())
    await _advance(parlour, erasure, "scrubbed")


async def _finish(services: Services, erasure: Erasure) -> None:
    redis, person = services.parlour.redis, erasure.person
    if await _has_messages_queued(services.parlour, erasure):
        return
    await scrubbing.delete_own_keys(redis, person.id)
    if not await redis.exists(keys.user(person.user)):  # Or else they are back already, as somebody new.
        await redis.delete(keys.budget(person.user))
    await call(redis, "HDEL", ERASURES, person.id)


_STAGES = {"asked": _detach, "detached": _scrub, "scrubbed": _finish}


async def _advance(parlour: Parlour, erasure: Erasure, stage: Literal["detached", "scrubbed"]) -> None:
    erasure.stage, erasure.since = stage, parlour.pace.now()
    await call(parlour.redis, "HSET", ERASURES, erasure.person.id, pack(erasure))


async def _leave(services: Services, person: Person, rooms: Collection[str]) -> bool:
    """Whether none of their chips is in play any more."""
    held = 0
    for room in rooms:
        await services.desk.dismiss(room, person)
        member = await services.parlour.store.read(room, lambda t: find_member(t, person.id))
        held += member.held if member else 0
    return not held


async def _unlink(parlour: Parlour, person: Person) -> bool:
    """Whether there was anything left to unlink."""
    redis = parlour.redis
    if await call(redis, "GET", keys.user(person.user)) == person.id.encode():
        if await history.rooms_of(redis, person.id):
            await redis.set(_marker(parlour, person), "", ex=INTERVAL_SECONDS)
        await redis.delete(keys.user(person.user))
    return bool(await redis.delete(keys.person(person.id)))


async def _wait(parlour: Parlour, person: Person) -> int:
    """Somebody who came back and was given no chips has gained nothing, and needn't wait."""
    seconds = max(0, int(await parlour.redis.ttl(_marker(parlour, person))))
    return seconds if seconds and await history.rooms_of(parlour.redis, person.id) else 0


def _marker(parlour: Parlour, person: Person) -> str:
    return erased(hmac.digest(parlour.keyring.session_key, b"erased %d" % person.user, "sha256").hex()[:32])


async def _has_messages_queued(parlour: Parlour, erasure: Erasure) -> bool:
    """They are waited for, not deleted: a courier may have one in hand, or it may be for a namesake."""
    person = erasure.person
    traces = {text.encode() for name in erasure.names for text in (name, escape(name))} | {person.id.encode()}
    for partition in PARTITIONS:
        for pending in await outbox.pending(parlour.redis, partition):
            is_to_them = isinstance(pending.job, Say) and pending.job.chat == person.user
            if pending.at <= erasure.since and (is_to_them or any(t in pending.stored for t in traces)):
                return True
    return False
