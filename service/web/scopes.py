"""What the routes of sheets, matches and statistics are asked: which rooms, period, game and person."""

from typing import Annotated, NamedTuple

from aiohttp import web
from msgspec import Meta, Struct

from engine.refusal import Refusal
from service import ids
from service.history import period_words, periods
from service.history.periods import Numbered
from service.history.scopes import Scope, scope_of
from service.rooms.directory import rooms_of
from service.rooms.people import Person
from service.rooms.room import load_room
from service.texts import Language, Texts
from service.web import belonging, sessions
from service.web.context import STORE, known_game, read_query


class Query(Struct):
    room: str | None = None
    period: str | None = None
    """In any words that `/sheet` takes."""
    game: str | None = None
    person: str | None = None
    other: str | None = None
    before: Annotated[int, Meta(gt=0, lt=periods.FOR_EVER)] | None = None
    language: Language | None = None
    """Of titles, if not the person's own."""


class Asked(NamedTuple):
    person: Person
    query: Query
    texts: Texts
    scopes: list[Scope]


def query_of(request: web.Request) -> Query:
    query = read_query(request, Query)
    if query.game:
        known_game(request, query.game)
    for name, person in (("person", query.person), ("other", query.other)):
        if person and not ids.is_id(person):
            raise Refusal("bad_request", problem=f"`{name}` is an id from a sheet or a match")
    return query


async def of_room(request: web.Request, usual: str = "all") -> Asked:
    """For a route with a room in its path. `usual` is the period if none is asked for."""
    session, query = await sessions.session_of(request), query_of(request)
    person, room = session.person, await belonging.room_in_path(request, session.person)
    has_wallet = room.id in await rooms_of(request.app[STORE].redis, person.id)
    if not (has_wallet or await belonging.belongs(request, session, room)):
        raise Refusal("no_room")
    scope = await scope_in(request, room.id, person, query.period or usual)
    return Asked(person, query, Texts(query.language or person.language), [scope])


async def of_person(request: web.Request) -> Asked:
    """For a route about the caller's own play: in the query's room, or else in all of theirs."""
    person, query = await sessions.signed_in(request), query_of(request)
    rooms = await rooms_of(request.app[STORE].redis, person.id)
    if query.room and query.room not in rooms:
        raise Refusal("no_room")
    wanted = [query.room] if query.room else rooms
    scopes = [await scope_in(request, room, person, query.period or "all") for room in wanted]
    if len(scopes) > 1 and isinstance(scopes[0].span.period, Numbered):
        raise Refusal("period_needs_room")
    return Asked(person, query, Texts(query.language or person.language), scopes)


async def scope_in(request: web.Request, room: str, person: Person, words: str) -> Scope:
    store = request.app[STORE]
    zone = (await store.read(room, load_room, fresh=False)).settings.zone
    period = period_words.read(words, periods.local(store.pace.now(), zone))
    return await scope_of(store, room, person.id, period)
