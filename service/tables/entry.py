"""The way in to a group's table for somebody who comes by a link, which anybody could have copied."""

from service.botapi.client import Client
from service.rooms.people import Person
from service.rooms.room import load_room
from service.store.answer import Answer
from service.tables.table_store import TableStore
from service.throttle import Throttle

_lookups = Throttle(1, 10)


async def enter(
    table_store: TableStore, client: Client, table: str, person: Person, chat_instance: str | None = None
) -> Answer:
    """Telegram is asked about those who bring no proof, as iOS and macOS never pass the group to the app."""
    answer = await table_store.enter(table, person, chat_instance)
    if answer.reason != "not_present" or not _lookups.allows(person.id):
        return answer
    room = await table_store.store.read(await table_store.room_of(table), load_room)
    if room.chat and await client.member_status(room.chat, person.user) not in (None, "left", "kicked"):
        return await table_store.enter(table, person, None, is_present=True)
    return answer
