"""A guest plays at a friend's private table from their own chat, but by that room's chips and rules."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from engine.refusal import Refusal
from service.bot.visit import Visit
from service.rooms.naming import room_name
from service.rooms.room import Room
from service.store.answer import Answer
from service.tables.croupier import Croupier
from service.tables.table import Table

Handler = Callable[[Visit], Awaitable[Answer | None]]


class Followed(NamedTuple):
    table: Table
    room: Room


def in_room_played(handler: Handler) -> Handler:
    """While they are at such a table, the command is about its room, and the reply says so."""

    async def handle(visit: Visit) -> Answer | None:
        room = next((room for _, room in await followed(visit) if room.owner), None)
        if room and room.owner != visit.person.id:
            visit.room = room
            visit.heading = visit.texts.html(
                "bot.guest.heading", room=room_name(room, visit.person.id, visit.texts)
            )
        return await handler(visit)

    return handle


async def followed(visit: Visit) -> list[Followed]:
    """The open tables that a private chat has lately played at and hasn't left, the latest first."""
    person = visit.person

    async def look(croupier: Croupier) -> list[Followed]:
        table = croupier.table
        has_left = table.match and table.status == "playing" and not table.match.is_seated(person.id)
        is_there = table.is_open and person.id in table.guests and not has_left
        return [Followed(table, croupier.room)] if is_there else []

    found = []
    for table in () if visit.in_group else person.tables:
        with suppress(Refusal):  # It may have been lost in a rollback.
            found += await visit.services.desk.read(table, look)
    return found
