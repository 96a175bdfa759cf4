"""What spans rooms: the rooms that a person plays in and the hands that they have finished.

These are indexes, fed from the outbox a moment after the commit, and can be rebuilt from the rooms.
"""

from msgspec import Struct
from redis.asyncio import Redis

from service import archive
from service.outbox import Index
from service.store import keys
from service.store.connection import Script, call
from service.store.transaction import pack, unpack

_APPEND = Script(__file__, "history_append.lua")


class Played(Struct, frozen=True, array_like=True):
    hand: str
    room: str
    game: str
    at: int
    net: int


async def feed(redis: Redis, job: Index) -> None:
    if job.person:
        await call(redis, "SADD", keys.person_rooms(job.person), job.room)
    if job.hand and (dossier := await archive.sealed(redis, job.hand)):
        hand = dossier.sealed_log().hand
        assert hand.ended
        for occupant, net in zip(dossier.seats, hand.net, strict=True):
            if occupant.person:
                played = Played(dossier.id, dossier.room, hand.game.name, hand.ended.at, net)
                await _APPEND(redis, [keys.history(occupant.person)], pack(played))


async def rooms_of(redis: Redis, person: str) -> list[str]:
    return sorted(room.decode() for room in await call(redis, "SMEMBERS", keys.person_rooms(person)))


async def recent(redis: Redis, person: str, count: int, room: str | None = None) -> list[Played]:
    """Newest first."""
    entries = await call(redis, "LRANGE", keys.history(person), -1000 if room else -count, -1)
    hands = (unpack(entry, Played) for entry in reversed(entries))
    return [played for played in hands if room in (None, played.room)][:count]
