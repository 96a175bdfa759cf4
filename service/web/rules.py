"""The rules page and its figures. The rule values are in the query, so neither needs a login or a room."""

import msgspec
from aiohttp import web

from engine.refusal import Refusal
from service.rooms.rulebook import rulebook
from service.web import files
from service.web.context import OPTIONS, json_response

routes = web.RouteTableDef()


@routes.get("/rules")
async def page(request: web.Request) -> web.Response:
    return files.page(request, "rules")


@routes.get("/api/rules")
async def figures(request: web.Request) -> web.Response:
    values, games = dict(request.query), request.app[OPTIONS].games
    if (game := values.pop("game", None)) not in games or game is None:
        raise Refusal("bad_request", problem=f"game must be {' or '.join(games)}")
    try:
        return json_response(rulebook(game, games[game].rulebook, values))
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", problem=str(error)[:200]) from None
