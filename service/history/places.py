"""The rooms in which a person has a wallet."""

from functools import partial

from msgspec import Struct
from redis.asyncio import Redis

from service.rooms.people import Person
from service.rooms.room import Room, find_member, load_room
from service.store import keys
from service.store.connection import call
from service.store.store import Store
from service.store.transaction import Transaction
from service.texts import Texts


class Place(Struct, frozen=True):
    room: Room
    label: str
    """What this person is shown as its name."""


async def rooms_of(redis: Redis, person: str) -> list[str]:
    """Without any that a failover has lost while it spared the index."""
    listed = sorted(room.decode() for room in await call(redis, "SMEMBERS", keys.person_rooms(person)))
    return [room for room in listed if await redis.exists(keys.room(room))]


async def places_of(store: Store, person: Person) -> dict[str, Place]:
    """By room, the person's own first."""
    rooms = sorted(await rooms_of(store.redis, person.id), key=lambda room: room != person.room)
    return {room: await store.read(room, partial(place_of, person), fresh=False) for room in rooms}


def place_of(person: Person, transaction: Transaction) -> Place:
    """Someone who has left a group keeps their own past in it, but doesn't learn what it is called now."""
    room, member = load_room(transaction), find_member(transaction, person.id)
    texts = Texts(person.language)
    if room.owner == person.id:
        return Place(room, texts("web.own_room"))
    if member is None or member.absent:
        return Place(room, texts("history.room.left"))
    if room.owner:
        return Place(room, friends_room(room, texts))
    return Place(room, room.title)


def friends_room(room: Room, texts: Texts) -> str:
    """What a guest calls a private room."""
    return texts("history.room.of", name=room.title or texts("top.erased"))
