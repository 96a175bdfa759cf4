"""Limited-time events. A hand counts if it ends in time, however late the winners are announced."""

import zlib
from functools import partial

from engine.refusal import Refusal
from service.ids import PARTITIONS
from service.league.announcing import announce, described, podium
from service.league.days import open_games
from service.league.rankings import Rankings
from service.league.state import Event, League, edit_league, league_address, read_league
from service.parlour import Parlour
from service.rooms.room import load_room
from service.store import keys
from service.store.answer import Answer, done
from service.store.connection import call
from service.store.transaction import Transaction, unpack

HOURS = (1, 3, 24, 168)
MAX_NAME_CHARACTERS = 32
_COMPLETE = "complete"
"""A member of a due set, at the front. Without it, the set is rebuilt from the rooms."""


def due_key(partition: str) -> str:
    """The partition's rooms whose event has yet to be announced, by its end."""
    return f"oyako:{{{partition[0]}}}:events"


def name_mark(name: str) -> int:
    """What a button carries of a drafted name."""
    return zlib.crc32(name.encode())


async def open_event(transaction: Transaction, game: str, hours: int, mark: int, topic: int | None) -> Answer:
    room, league = await load_room(transaction), await edit_league(transaction)
    if league.running_event(transaction.now):
        raise Refusal("event_running")
    if hours not in HOURS or game not in open_games(room) or mark not in (0, name_mark(league.draft_name)):
        raise Refusal("panel_stale")
    await _conclude(transaction, league)
    Rankings(transaction, room, league).clear("event")
    number, name = league.event.number + 1 if league.event else 1, league.draft_name if mark else ""
    event = league.event = Event(number, game, name, topic, transaction.now + hours * 3_600_000)
    league.draft_name = ""
    transaction.write("ZADD", due_key(room.id), event.ends, room.id)
    announce(transaction, room, topic, f"bot.event.opened.{game}", **described(room, event))
    return done("event_opened")


async def end_event(transaction: Transaction, number: int) -> Answer:
    league = await edit_league(transaction)
    event = league.running_event(transaction.now)
    if event is None or event.number != number:
        raise Refusal("event_over")
    event.ends = transaction.now
    await _conclude(transaction, league)
    return done("event_ended")


async def end_due_events(parlour: Parlour) -> None:
    """Any number of workers may run this at once."""
    for partition in PARTITIONS:
        due = await call(parlour.redis, "ZRANGE", due_key(partition), 0, parlour.pace.now(), "BYSCORE")
        rooms = [room.decode() for room in due]
        if _COMPLETE not in rooms:
            await _rebuild(parlour, partition)
        for room in rooms:
            if room != _COMPLETE:
                await parlour.store.transact(room, _end_if_due)


async def _end_if_due(transaction: Transaction) -> Answer:
    league, room = await read_league(transaction), transaction.room
    if event := league.running_event(transaction.now):
        transaction.write("ZADD", due_key(room), event.ends, room)
    elif not await _conclude(transaction, league):
        transaction.write("ZREM", due_key(room), room)
    return done()


async def _conclude(transaction: Transaction, league: League) -> bool:
    """Announces the latest event's winners, unless that has been done."""
    event = league.event
    if event is None or event.announced:
        return False
    room, event.announced = await load_room(transaction), True
    winners = await podium(room, Rankings(transaction, room, league), "event")
    announce(transaction, room, event.topic, "bot.event.ended", podium=winners, **described(room, event))
    transaction.write("ZREM", due_key(room.id), room.id)
    return True


async def _rebuild(parlour: Parlour, partition: str) -> None:
    add = partial(call, parlour.redis, "ZADD", due_key(partition), "NX")
    for room in map(bytes.decode, await call(parlour.redis, "SMEMBERS", keys.rooms(partition))):
        data = await league_address(room).fetch(parlour.redis)
        if data and (event := unpack(data, League).event) and not event.announced:
            await add(event.ends, room)
    await add(0, _COMPLETE)
