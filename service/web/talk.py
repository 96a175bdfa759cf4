"""The routes for photos, voices, phrases and mutes."""

import hashlib
from functools import partial

import msgspec
from aiohttp import web
from msgspec import Struct

from engine.refusal import Refusal
from service import ids
from service.rooms import presence
from service.tables import admission
from service.talk import mutes, saying, voices
from service.talk.photos import Photos
from service.throttle import Throttle
from service.web import belonging, sessions
from service.web.context import CLIENT, STORE, TABLE_STORE, json_response, read_json

routes = web.RouteTableDef()

_PHOTOS = web.AppKey("photos", Photos)
_LOOKS = web.AppKey("looks", Throttle)
"""Apart from other requests, which a hall full of faces would otherwise use up."""
_LOOKS_PER_SECOND = 10
_LOOKS_BURST = 150


class _Say(Struct):
    line: str


class _Mute(Struct):
    whom: str
    muted: bool


def prepare(app: web.Application) -> None:
    app[_PHOTOS] = Photos(app[STORE], app[CLIENT])
    app[_LOOKS] = Throttle(_LOOKS_PER_SECOND * app[STORE].pace.speed, _LOOKS_BURST)
    app.add_routes(routes)


@routes.get("/api/rooms/{room}/photos/{person}")
async def photo(request: web.Request) -> web.Response:
    asker, person = await _asker(request), request.match_info["person"]
    if not await _is_member(request, person):
        return _private(request, {"jpeg": None})
    return _private(request, {"jpeg": await request.app[_PHOTOS].jpeg_of(person, is_own=person == asker)})


@routes.get("/api/rooms/{room}/voices/{owner}")
async def voice_set(request: web.Request) -> web.Response:
    """A whole set at once, so that no request says which call somebody is about to make."""
    room, owner = request.match_info["room"], request.match_info["owner"]
    await _asker(request)
    is_heard = owner == voices.DEFAULT or await _is_member(request, owner)
    notes = await voices.notes(request.app[STORE].redis, room, owner) if is_heard else {}
    return _private(request, {"mp3": {line: note.mp3 for line, note in notes.items()}})


@routes.post("/api/tables/{table}/say")
async def say(request: web.Request) -> web.Response:
    person, asked = await sessions.signed_in(request), await read_json(request, _Say)
    await saying.say(request.app[TABLE_STORE], request.match_info["table"], person, asked.line)
    return json_response({})


@routes.post("/api/mutes")
async def mute(request: web.Request) -> web.Response:
    person, asked = await sessions.signed_in(request), await read_json(request, _Mute)
    if not (ids.is_id(asked.whom) or asked.whom == mutes.EVERYBODY):
        raise Refusal("bad_request", problem=f"`whom` is a person's id or {mutes.EVERYBODY}")
    await mutes.set_muted(request.app[STORE].redis, person.id, asked.whom, asked.muted)
    return json_response({})


async def _asker(request: web.Request) -> str:
    """Refuses anybody who isn't in the room."""
    session, store = await sessions.session_of(request, _LOOKS), request.app[STORE]
    room = await belonging.room_in_path(request, session.person)
    is_guest = await store.read(room.id, partial(admission.is_guest, person=session.person.id))
    if not (is_guest or await belonging.belongs(request, session, room)):
        raise Refusal("no_room")
    return session.person.id


async def _is_member(request: web.Request, person: str) -> bool:
    look = partial(presence.is_member, person=person)
    return ids.is_id(person) and await request.app[STORE].read(request.match_info["room"], look)


def _private(request: web.Request, body: object) -> web.Response:
    """The browser may keep it, but must ask each time whether it is still allowed and still the same."""
    data = msgspec.json.encode(body)
    tag = hashlib.sha256(data).hexdigest()[:20]
    headers = {"ETag": f'"{tag}"', "Cache-Control": "private, no-cache"}
    if any(known.value == tag for known in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    return web.Response(body=data, content_type="application/json", headers=headers)
