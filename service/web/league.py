"""A person's tasks and the rankings, in one of their rooms."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from engine.refusal import Refusal
from service.league.prospects import prospects
from service.league.rankings import PERIODS
from service.league.standings import standings
from service.rooms.room import find_member
from service.store.transaction import Transaction
from service.web import sessions
from service.web.belonging import own_room_or_joined
from service.web.context import REWARDS, STORE, json_response

routes = web.RouteTableDef()


@routes.get("/api/rooms/{room}/tasks")
async def tasks(request: web.Request) -> web.Response:
    return await _shown(request, partial(prospects, request.app[REWARDS]))


@routes.get("/api/rooms/{room}/top")
async def top(request: web.Request) -> web.Response:
    asked = request.query.get("period")
    period = next((period for period in PERIODS if period == asked), None)
    if asked and period is None:
        raise Refusal("bad_request", problem=f"period must be one of {', '.join(PERIODS)}")
    return await _shown(request, lambda transaction, person: standings(transaction, person, period))


async def _shown(request: web.Request, view: Callable[[Transaction, str], object]) -> web.Response:
    person = await sessions.signed_in(request)

    def look(transaction: Transaction) -> object:
        member = find_member(transaction, person.id)
        if member and member.absent:
            raise Refusal("no_room")
        return view(transaction, person.id)

    room = await own_room_or_joined(request, person)
    return json_response(await request.app[STORE].read(room, look))
