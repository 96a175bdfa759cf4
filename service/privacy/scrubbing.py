"""Every place where a person's name or chat id can be, and how it is taken out."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace
from redis.asyncio import Redis

from service.ids import PARTITIONS
from service.records.hand_info import HandInfo, hand_address
from service.rooms import club
from service.rooms.people import Person
from service.rooms.room import edit_member, edit_room, find_member
from service.store import keys
from service.store.answer import Answer, done
from service.store.connection import call
from service.store.scanning import items, pages, readable, room_of, scan, strings
from service.store.transaction import Transaction, pack
from service.tables.table import Table
from service.tables.table_store import TableStore
from service.talk import mutes, voices

_HANDS_PER_COMMIT = 50


async def rooms_with(redis: Redis, person: Person) -> set[str]:
    """The rooms where a person has a wallet, watches a table or is the owner.

    It scans, as the index may lag.
    """
    rooms = {room_of(key) async for key in scan(redis, keys.ledger("*", person.id))}
    for partition in PARTITIONS:
        open_tables = await call(redis, "ZRANGE", keys.deadlines(partition), 0, -1)
        for data in await strings(redis, (keys.table(table.decode()) for table in open_tables)):
            if (table := readable(data, Table)) and person.id in table.guests:
                rooms.add(table.room)
    return rooms | {person.room} if await redis.exists(keys.room(person.room)) else rooms


async def scrub_room(table_store: TableStore, room: str, erased: Person) -> set[str]:
    """Erases a person from a room, and returns the names that it found.

    It takes many small commits, so that play goes on between them.
    """
    store = table_store.store
    redis, person, names = store.redis, erased.id, set[str]()

    def membership(transaction: Transaction) -> Answer:
        stored = edit_room(transaction)
        if stored.owner == person:
            names.add(stored.title)
            stored.title = ""
        if find_member(transaction, person):
            member = edit_member(transaction, person)
            names.add(member.name)
            member.name, member.absent, member.seen = "", True, 0
        club.forget(transaction, person)
        table_store.flows.config.hooks.on_erased(transaction, erased)
        return done()

    def chairs(table_id: str, transaction: Transaction) -> Answer:
        table = table_store.flows.edit(transaction, table_id).table
        table.guests = [guest for guest in table.guests if guest != person]
        names.update(table.erase(person))
        return seats([table.hand] if table.hand else [], transaction)

    def seats(hands: list[str], transaction: Transaction) -> Answer:
        for hand in hands:
            hand_info = transaction.edit(hand_address(hand), HandInfo)
            for occupant in hand_info.seats:
                if occupant.person == person:
                    names.add(occupant.name or "")
                    hand_info.erase(occupant)
        return done()

    (await store.transact(room, membership)).accepted()
    for table in map(bytes.decode, await items(redis, keys.room_tables(room))):
        # The running hand goes first, or it could be sealed between the two and be missed by both.
        (await store.transact(room, partial(chairs, table))).accepted()
        async for page in pages(redis, keys.table_hands(table), None):
            stored = await strings(redis, (keys.hand(hand.decode()) for hand in page))
            hand_infos = (readable(data, HandInfo) for data in stored)
            theirs = [
                hand_info.id
                for hand_info in hand_infos
                if hand_info and hand_info.seat_of(person) is not None
            ]
            for start in range(0, len(theirs), _HANDS_PER_COMMIT):
                batch = theirs[start : start + _HANDS_PER_COMMIT]
                (await store.transact(room, partial(seats, batch))).accepted()
    return names - {""}


async def scrub_receipts(redis: Redis, rooms: Collection[str], names: Collection[str]) -> None:
    """Blanks their names in the answers that are kept for repeats, such as "Ann can't cover this stake".

    An answer doesn't say whose seed words it repeats, so all of those are blanked.
    """
    prefixes = tuple(keys.receipt(room, "") for room in rooms)
    async for key in scan(redis, keys.receipt("*", "*")):
        answer = readable(await call(redis, "GET", key), Answer) if key.startswith(prefixes) else None
        if answer and (answer.details.get("name") in names or answer.reason == "entropy"):
            field = "text" if answer.reason == "entropy" else "name"
            blank = replace(answer, details=answer.details | {field: "?"})
            await redis.set(key, pack(blank), xx=True, keepttl=True)


async def delete_own_keys(redis: Redis, person: str) -> None:
    """Deletes their indexes, and the posts in their private chat, each of which holds that chat's id.

    Their photo is among the former. Their voices and mutes go too.
    """
    await voices.erase(redis, person)
    await mutes.erase(redis, person)
    for pattern in (keys.of_person(person, "*"), keys.post("*", f"*:{person}:*")):
        async for key in scan(redis, pattern):
            await redis.delete(key)
