"""The hands that a person has starred. They are kept in the hand's room, and so in its backups."""

from msgspec import Struct
from redis.asyncio import Redis

from engine.refusal import Refusal
from service.rooms.room import find_member
from service.store import keys
from service.store.answer import Answer, done
from service.store.transaction import Address, Transaction, unpack

MOST = 100
"""For one person in one room."""


class Favourite(Struct, frozen=True, array_like=True):
    """All that a list shows of the hand, so that no record is read for it."""

    link: str
    game: str
    at: int
    seat: int
    net: int
    outcome: str
    name: str | None


class Favourites(Struct):
    hands: list[Favourite] = []


def star(transaction: Transaction, person: str, hand: Favourite, on: bool) -> Answer:
    member = find_member(transaction, person)
    if member is None or not member.name:
        raise Refusal("no_room")
    kept = transaction.edit(_address(transaction.room, person), Favourites, Favourites())
    kept.hands = [each for each in kept.hands if each.link != hand.link] + [hand] * on
    if len(kept.hands) > MOST:
        raise Refusal("too_many_favourites", most=MOST)
    return done()


def forget(transaction: Transaction, person: str) -> None:
    transaction.delete(_address(transaction.room, person))


async def read(redis: Redis, room: str, person: str) -> list[Favourite]:
    stored = await _address(room, person).fetch(redis)
    return unpack(stored, Favourites).hands if stored else []


def _address(room: str, person: str) -> Address:
    return Address(keys.of_room(room, f"favourites:{person}"))
