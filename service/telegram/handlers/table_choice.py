"""Which table a typed command means, and where somebody is seated."""

from engine.refusal import Refusal
from service.botapi import threads
from service.rooms.directory import rooms_of
from service.tables.table import Table
from service.telegram.context import Context
from service.telegram.handlers.guests import followed


async def table_meant(context: Context, game: str | None = None) -> Table:
    for table in await tables_in_reach(context):
        if game in (None, table.game):
            return table
    raise Refusal("no_table_here")


async def tables_in_reach(context: Context) -> list[Table]:
    """The tables that a command could mean, likeliest first: in private the last played at, and in a group
    the person's own match.
    """
    person, topic = context.person.id, context.message.topic
    tables = (await _open_tables(context, context.room.id))[::-1]
    if not context.in_group:
        return [*(table for table, _ in await followed(context)), *tables, *await seats_of(context)]
    tables = [table for table in tables if table.is_seated(person) or _is_in_sight(table.topic, topic)]
    return sorted(tables, key=lambda table: (table.topic != topic, _distance(table, person)))


async def seats_of(context: Context) -> list[Table]:
    """The tables at which they have a seat, in any room."""
    rooms = await rooms_of(context.store.redis, context.person.id)
    tables = [table for room in rooms for table in await _open_tables(context, room)]
    return [table for table in tables if table.is_seated(context.person.id)]


async def friends_table(context: Context, game: str) -> Table | None:
    """The table of this game that their private chat follows, if it is in somebody else's private room."""
    for table, room in await followed(context):
        if table.game == game and room.owner:
            return None if room.owner == context.person.id else table
    return None


async def _open_tables(context: Context, room: str) -> list[Table]:
    return await context.store.read(room, context.table_store.flows.open_tables)


def _is_in_sight(table_topic: int | None, topic: int | None) -> bool:
    """Whether a table shows where the command was typed. A discussion group shows every post's comments."""
    return table_topic == topic or (topic is None and threads.is_comments(table_topic))


def _distance(table: Table, person: str) -> int:
    return 1 if table.seated is None else 0 if table.is_seated(person) else 2
