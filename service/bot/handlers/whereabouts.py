"""Which table a typed command means, and where somebody is seated."""

from functools import partial

from engine.refusal import Refusal
from service import history
from service.bot import threads
from service.bot.handlers.guests import at_latest_table
from service.bot.visit import Visit
from service.rooms.room import load_room
from service.store.transaction import Transaction
from service.tables.croupier import Croupier
from service.tables.table import Table, table_address


async def table_meant(visit: Visit, game: str | None = None) -> Table:
    """In private, the table that they last played at. In a group, their match or this topic's newest."""
    person, topic = visit.person.id, visit.message.topic
    tables = await visit.services.parlour.store.read(visit.room.id, _open_tables)
    if visit.in_group:
        tables = [table for table in tables if _is_seated(table, person) or _is_in_sight(table.topic, topic)]
        tables.sort(key=lambda table: (table.topic != topic, _distance(table, person)))
    else:
        latest = await at_latest_table(visit, _table)
        tables = [*filter(None, [latest]), *tables, *await matches_of(visit)]
    for table in tables:
        if table.is_open and game in (None, table.game):
            return table
    raise Refusal("no_table_here")


async def matches_of(visit: Visit) -> list[Table]:
    """The lobbies and matches in which they sit, in any room."""
    parlour, person = visit.services.parlour, visit.person
    rooms = await history.rooms_of(parlour.redis, person.id)
    return [table for room in rooms for table in await parlour.store.read(room, partial(_seated, person.id))]


async def friends_table(visit: Visit, game: str) -> Table | None:
    """The open table of this game in somebody else's private room that their private chat follows."""

    async def look(croupier: Croupier) -> Table | None:
        table = croupier.table
        is_friends = croupier.room.owner not in (None, visit.person.id)
        is_there = table.match is None or table.match.is_seated(visit.person.id)
        return table if is_friends and is_there and table.is_open and table.game == game else None

    return await at_latest_table(visit, look)


async def _table(croupier: Croupier) -> Table:
    return croupier.table


async def _open_tables(transaction: Transaction) -> list[Table]:
    """Newest first."""
    listed = reversed((await load_room(transaction)).tables)
    return [await transaction.load(table_address(each.id), Table) for each in listed]


async def _seated(person: str, transaction: Transaction) -> list[Table]:
    return [table for table in await _open_tables(transaction) if _is_seated(table, person)]


def _is_seated(table: Table, person: str) -> bool:
    return table.match is not None and table.match.is_seated(person)


def _is_in_sight(table_topic: int | None, topic: int | None) -> bool:
    """A discussion group shows every post's comments."""
    return table_topic == topic or (topic is None and threads.is_comments(table_topic))


def _distance(table: Table, person: str) -> int:
    return 1 if table.match is None else 0 if table.match.is_seated(person) else 2
