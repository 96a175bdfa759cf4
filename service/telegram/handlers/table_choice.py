"""Which table a typed command means, and where somebody is seated."""

from functools import partial

from engine.refusal import Refusal
from service import history
from service.botapi import threads
from service.rooms.room import load_room
from service.store.transaction import Transaction
from service.tables.table import Table, table_address
from service.telegram.context import Context
from service.telegram.handlers.guests import followed


async def table_meant(context: Context, game: str | None = None) -> Table:
    for table in await tables_in_reach(context):
        if game in (None, table.game):
            return table
    raise Refusal("no_table_here")


async def tables_in_reach(context: Context) -> list[Table]:
    """The likeliest first: in private the last that they played at, and in a group their own match."""
    person, topic = context.person.id, context.message.topic
    tables = await context.services.parlour.store.read(context.room.id, _open_tables)
    if not context.in_group:
        return [*(table for table, _ in await followed(context)), *tables, *await matches_of(context)]
    tables = [table for table in tables if _is_seated(table, person) or _is_in_sight(table.topic, topic)]
    return sorted(tables, key=lambda table: (table.topic != topic, _distance(table, person)))


async def matches_of(context: Context) -> list[Table]:
    """The lobbies and matches in which they sit, in any room."""
    parlour, person = context.services.parlour, context.person
    rooms = await history.rooms_of(parlour.redis, person.id)
    return [table for room in rooms for table in await parlour.store.read(room, partial(_seated, person.id))]


async def friends_table(context: Context, game: str) -> Table | None:
    """The table of this game that their private chat follows, if it is in somebody else's private room."""
    for table, room in await followed(context):
        if table.game == game and room.owner:
            return None if room.owner == context.person.id else table
    return None


def _open_tables(transaction: Transaction) -> list[Table]:
    """Newest first."""
    listed = reversed(load_room(transaction).tables)
    return [transaction.load(table_address(each.id), Table) for each in listed]


def _seated(person: str, transaction: Transaction) -> list[Table]:
    return [table for table in _open_tables(transaction) if _is_seated(table, person)]


def _is_seated(table: Table, person: str) -> bool:
    return table.match is not None and table.match.is_seated(person)


def _is_in_sight(table_topic: int | None, topic: int | None) -> bool:
    """A discussion group shows every post's comments."""
    return table_topic == topic or (topic is None and threads.is_comments(table_topic))


def _distance(table: Table, person: str) -> int:
    return 1 if table.match is None else 0 if table.match.is_seated(person) else 2
