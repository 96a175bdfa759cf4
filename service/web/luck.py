"""A room's luck, and the hands behind its balances and passed wins."""

from aiohttp import web

from engine.refusal import Refusal
from service.history import dealings, sheets
from service.history.luck import read_luck
from service.web import scopes
from service.web.context import STORE, json_response
from service.web.sheets import require_member

routes = web.RouteTableDef()

PAGE_HANDS = 20


@routes.get("/api/rooms/{room}/luck")
async def luck(request: web.Request) -> web.Response:
    _, query, texts, (scope,) = await scopes.of_room(request, "tonight")
    require_member(scope)
    redis = request.app[STORE].redis
    shown = scope if query.period else await sheets.latest_evening(redis, scope, query.game)
    return json_response(await read_luck(redis, shown, query.game, query.person, texts))


@routes.get("/api/rooms/{room}/luck/{fact:paid|passed}")
async def hands(request: web.Request) -> web.Response:
    person, query, _, (scope,) = await scopes.of_room(request)
    require_member(scope)
    if query.game is None:
        raise Refusal("bad_request", problem="`game` is needed")
    redis, find = request.app[STORE].redis, dealings.FINDERS[request.match_info["fact"]]
    pair = query.person or person.id, query.other
    return json_response(await dealings.page(redis, scope, query.game, find, pair, PAGE_HANDS, query.before))
