"""Makes a guest's commands, typed in their own chat, act on the friend's room in which they play."""

from typing import NamedTuple

from engine.refusal import Refusal
from service.rooms.naming import room_name
from service.rooms.room import Room
from service.store.answer import Answer
from service.tables.croupier import Croupier
from service.tables.table import Table
from service.telegram.context import Context, Handler


class Followed(NamedTuple):
    table: Table
    room: Room


def in_room_played(handler: Handler) -> Handler:
    """Wraps a command so that, for a guest at a friend's table, it acts on that room and says so."""

    async def handle(context: Context) -> Answer | None:
        room = next((room for _, room in await followed(context) if room.owner), None)
        if room and room.owner != context.person.id:
            context.room = room
            context.heading = context.texts.html(
                "bot.guest.heading", room=room_name(room, context.person.id, context.texts)
            )
        return await handler(context)

    return handle


async def followed(context: Context) -> list[Followed]:
    """The open tables that a private chat has lately played at and hasn't left, the latest first."""
    person = context.person

    def look(croupier: Croupier[Table]) -> list[Followed]:
        table = croupier.table
        is_there = table.is_open and person.id in table.guests and table.has_place_for(person.id)
        return [Followed(table, croupier.room)] if is_there else []

    found = []
    for table in () if context.in_group else person.tables:
        try:
            found += await context.table_store.read(table, look)
        except Refusal as refusal:
            if refusal.reason != "no_table":  # It may have been lost in a rollback.
                raise
    return found
