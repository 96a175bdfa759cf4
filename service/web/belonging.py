"""Whether somebody in the Mini App belongs to a room, and whether they are an admin of it."""

from aiohttp import web
from cachetools import TTLCache

from engine.refusal import Refusal
from service import ids
from service.rooms import directory, presence
from service.rooms.people import Person
from service.rooms.room import Room, load_room, room_address
from service.store.transaction import Transaction
from service.web import sessions
from service.web.context import CLIENT, STORE
from service.web.sessions import Session

_STATUSES = web.AppKey("member_statuses", TTLCache[tuple[int, int], str | None])
_REMEMBERED_SECONDS = 60
_OUTSIDERS = (None, "left", "kicked")
_ADMINS = ("creator", "administrator")


def prepare(app: web.Application) -> None:
    app[_STATUSES] = TTLCache(10_000, _REMEMBERED_SECONDS)


def has_proof(transaction: Transaction, session: Session) -> bool:
    """Without asking Telegram: the room is theirs, or they opened the app or lately acted in its group."""
    room, person = load_room(transaction), session.person.id
    if room.chat is None:
        return room.owner == person
    is_opened_there = session.chat_instance is not None and session.chat_instance == room.chat_instance
    is_known = is_opened_there or presence.was_lately_seen(transaction, person)
    return is_known and not presence.is_absent(transaction, person)


async def belongs(request: web.Request, session: Session, room: Room) -> bool:
    """For somebody who has left or was removed, only a fresh answer from Telegram will do."""
    store, person = request.app[STORE], session.person
    is_proved, is_absent = await store.read(
        room.id, lambda each: (has_proof(each, session), presence.is_absent(each, person.id))
    )
    if is_proved:
        return True
    if await _status(request, person, room) in _OUTSIDERS:
        return False
    return not is_absent or await _status(request, person, room, fresh=True) not in _OUTSIDERS


async def room_in_path(request: web.Request, person: Person) -> Room:
    """It says nothing of whether the room is theirs."""
    room, store = request.match_info["room"], request.app[STORE]
    if room == person.room:
        return await directory.own_room(store, person)
    found = (
        await store.read(room, lambda each: each.find(room_address(room), Room)) if ids.is_id(room) else None
    )
    if found is None:
        raise Refusal("no_room")
    return found


async def require_wallet(request: web.Request, person: Person, room: str) -> str:
    """The room, if they have a wallet in it. They may have left it since."""
    if room not in await directory.rooms_of(request.app[STORE].redis, person.id):
        raise Refusal("no_room")
    return room


async def own_room_or_joined(request: web.Request, person: Person) -> str:
    """The room in the request's path, if it is the person's own or they have a wallet in it."""
    room = request.match_info["room"]
    if room == person.room:
        return (await directory.own_room(request.app[STORE], person)).id
    return await require_wallet(request, person, room)


async def seems_admin(request: web.Request, person: Person, room: Room) -> bool:
    """By an answer that may be a minute old, which is enough for showing a button."""
    return room.owner == person.id or await _status(request, person, room) in _ADMINS


async def require_admin(request: web.Request) -> Room:
    """The room in the request's path, if it is the person's own or Telegram says that they are its admin."""
    person = await sessions.signed_in(request)
    room = await room_in_path(request, person)
    if room.chat is None:
        if room.owner != person.id:
            raise Refusal("no_room")
        return room
    status = await _status(request, person, room, fresh=True)
    if status not in _ADMINS:
        raise Refusal("admin_only" if status else "admin_unknown")
    return room


async def _status(request: web.Request, person: Person, room: Room, *, fresh: bool = False) -> str | None:
    if room.chat is None:
        return None
    statuses, key = request.app[_STATUSES], (room.chat, person.user)
    if key in statuses and not fresh:
        return statuses[key]
    statuses[key] = status = await request.app[CLIENT].member_status(*key)
    return status
