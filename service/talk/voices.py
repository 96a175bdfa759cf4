"""Recorded voices. Each person has a set of notes in each room, and so has the room itself."""

from msgspec import Struct
from redis.asyncio import Redis

from service.rooms import people
from service.store.connection import call
from service.store.scanning import scan
from service.store.transaction import pack, unpack
from service.talk import keys

DEFAULT = "default"
"""The owner of a room's own set, which speaks for whoever has no note of their own."""


class Note(Struct, frozen=True, array_like=True):
    speaker: str
    """Who recorded it, and so with whose erasure it goes."""
    mp3: bytes


async def save(redis: Redis, room: str, owner: str, line: str, note: Note) -> None:
    await call(redis, "HSET", keys.voices(room, owner), line, pack(note))
    if await people.find(redis, note.speaker) is None:  # They were erased while it was being converted.
        await delete(redis, room, owner, line)


async def delete(redis: Redis, room: str, owner: str, line: str) -> None:
    await call(redis, "HDEL", keys.voices(room, owner), line)


async def recorded(redis: Redis, room: str, owner: str) -> set[str]:
    """The lines that a set has."""
    return {line.decode() for line in await call(redis, "HKEYS", keys.voices(room, owner))}


async def notes(redis: Redis, room: str, owner: str) -> dict[str, Note]:
    """A whole set, by line."""
    return await _notes(redis, keys.voices(room, owner))


async def erase(redis: Redis, person: str) -> None:
    """Deletes every note that they recorded, those in rooms' own sets too."""
    async for key in scan(redis, keys.voices("*", "*")):
        if key.endswith((person, DEFAULT)):
            for line, note in (await _notes(redis, key)).items():
                if note.speaker == person:
                    await call(redis, "HDEL", key, line)


async def _notes(redis: Redis, key: str) -> dict[str, Note]:
    stored = await call(redis, "HGETALL", key)
    return {line.decode(): unpack(stored[line], Note) for line in sorted(stored)}
