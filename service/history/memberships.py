"""The rooms in which a person has a wallet."""

from functools import partial

from msgspec import Struct

from service.rooms.directory import rooms_of
from service.rooms.naming import room_name
from service.rooms.people import Person
from service.rooms.room import Room, find_member, load_room
from service.store.store import Store
from service.store.transaction import Transaction
from service.texts import Texts


class Membership(Struct, frozen=True):
    room: Room
    label: str
    """What this person is shown as its name."""


async def memberships_of(store: Store, person: Person) -> dict[str, Membership]:
    """The person's memberships by room, their own room first."""
    rooms = sorted(await rooms_of(store.redis, person.id), key=lambda room: room != person.room)
    return {room: await store.read(room, partial(membership_of, person), fresh=False) for room in rooms}


def membership_of(person: Person, transaction: Transaction) -> Membership:
    """The room as this person knows it. One who has left a group doesn't learn what it is called now."""
    room, member = load_room(transaction), find_member(transaction, person.id)
    texts = Texts(person.language)
    has_left = room.owner != person.id and (member is None or member.absent)
    return Membership(room, texts("history.room.left") if has_left else room_name(room, person.id, texts))
