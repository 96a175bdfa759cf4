"""A guest plays at a friend's private table from their own chat, but by that room's chips and rules."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from engine.refusal import Refusal
from service import history
from service.bot.visit import Visit
from service.history import Place
from service.store.answer import Answer
from service.tables.croupier import Croupier

T = TypeVar("T")
Handler = Callable[[Visit], Awaitable[Answer | None]]


def in_room_played(handler: Handler) -> Handler:
    """While they are at such a table, the command is about its room, and the reply says so."""

    async def handle(visit: Visit) -> Answer | None:
        if place := await _friends_room(visit):
            visit.room = place.room
            visit.heading = visit.texts.html("bot.guest.heading", room=place.label)
        return await handler(visit)

    return handle


async def _friends_room(visit: Visit) -> Place | None:
    person = visit.person

    async def look(croupier: Croupier) -> Place | None:
        table, room = croupier.table, croupier.room
        if room.owner in (None, person.id) or not table.is_open:
            return None
        if table.match and table.status == "playing" and not table.match.is_seated(person.id):
            return None
        return Place(room, history.friends_room(room, visit.texts))

    return await at_latest_table(visit, look)


async def at_latest_table(visit: Visit, look: Callable[[Croupier], Awaitable[T]]) -> T | None:
    """Reads the table that a private chat follows, if it has one and the person is still its guest."""

    async def as_guest(croupier: Croupier) -> T | None:
        return await look(croupier) if visit.person.id in croupier.table.guests else None

    if visit.person.table and not visit.in_group:
        try:
            return await visit.services.desk.read(visit.person.table, as_guest)
        except Refusal as refusal:
            if refusal.reason != "no_table":  # It may have been lost in a rollback.
                raise
    return None
