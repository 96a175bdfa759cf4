"""Chips. They only ever move between a wallet and the house account, so a room always sums to zero."""

from typing import Literal

from msgspec import Struct
from redis.asyncio import Redis

from engine.refusal import Refusal
from service.outbox import Index, enqueue
from service.rooms import zones
from service.rooms.people import Person
from service.rooms.room import Member, Room, find_member, load_room, member_address
from service.store import keys
from service.store.answer import Answer, done
from service.store.connection import call
from service.store.transaction import Transaction, pack, unpack

WELCOME_CHIPS = 10_000
DAILY_CHIPS = 500
DAILY_FLOOR = 2_000

Kind = Literal["hand", "welcome", "daily", "task", "level", "streak"]


class Entry(Struct, frozen=True, array_like=True):
    """One transfer, from the house to the wallet whose ledger it is in; negative for the other way."""

    at: int
    kind: Kind
    source: str
    """The hand's id, or what tells this grant from others of its kind."""
    chips: int
    after: int
    """What the wallet then owned."""


class Wallet(Struct, frozen=True, gc=False):
    balance: int
    held: int

    @classmethod
    def of(cls, member: Member | None) -> "Wallet":
        """For someone who has yet to play in the room, what they will start with."""
        return cls(member.balance, member.held) if member else cls(WELCOME_CHIPS, 0)


def transfer(
    transaction: Transaction, room: Room, member: Member, chips: int, kind: Kind, source: str
) -> None:
    room.house -= chips
    member.chips += chips
    assert member.balance >= 0, "a loss was larger than its hold"
    entry = Entry(transaction.now, kind, source, chips, member.chips)
    transaction.write("RPUSH", keys.ledger(room.id, member.person), pack(entry))


def hold(member: Member, hand: str, chips: int) -> None:
    """Sets what this hand holds of the wallet."""
    available = member.balance + member.holds.get(hand, 0)
    if chips > available:
        raise Refusal("cannot_cover", needed=chips, balance=available)
    if chips:
        member.holds[hand] = chips
    else:
        member.holds.pop(hand, None)


async def enrol(transaction: Transaction, person: Person) -> Member:
    """The person's membership of this room. A newcomer gets a wallet and the welcome chips."""
    member = await find_member(transaction, person.id)
    if member is None:
        member = transaction.add(member_address(transaction.room, person.id), Member(person.id, person.name))
        transfer(transaction, await load_room(transaction), member, WELCOME_CHIPS, "welcome", "")
        enqueue(transaction, Index(transaction.room, person=person.id))
    member.name = person.name
    return member


def daily_ready(room: Room, member: Member, now: int) -> bool:
    return member.last_daily is None or member.last_daily < room.day(now)


async def claim_daily(transaction: Transaction, person: Person) -> Answer:
    room, member = await load_room(transaction), await enrol(transaction, person)
    if not daily_ready(room, member, transaction.now):
        raise Refusal("daily_taken", zone=zones.shown(room.settings.zone))
    member.last_daily = room.day(transaction.now)
    chips = max(DAILY_CHIPS, DAILY_FLOOR - member.chips)
    transfer(transaction, room, member, chips, "daily", member.last_daily.isoformat())
    return done("daily", chips=chips, balance=member.balance)


async def entries(redis: Redis, room: str, person: str, start: int = 0, stop: int = -1) -> list[Entry]:
    """A stretch of a ledger, oldest first. Both ends are included, and may count from the end."""
    return [
        unpack(data, Entry) for data in await call(redis, "LRANGE", keys.ledger(room, person), start, stop)
    ]
