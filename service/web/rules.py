"""The rules page and its figures. The rule values are in the query, so neither needs a login or a room."""

import msgspec
from aiohttp import web

from engine.refusal import Refusal
from service.rooms.rulebook import rulebook
from service.rooms.rules_form import rules_form
from service.web import files
from service.web.context import OPTIONS, json_response, known_game

routes = web.RouteTableDef()


@routes.get("/rules")
async def page(request: web.Request) -> web.Response:
    return files.page(request, "rules")


@routes.get("/api/rules")
async def figures(request: web.Request) -> web.Response:
    game, values = _game(request), {rule: value for rule, value in request.query.items() if rule != "game"}
    try:
        return json_response(rulebook(game, request.app[OPTIONS].games[game].rulebook, values))
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", problem=str(error)[:200]) from None


@routes.get("/api/rules/form")
async def form(request: web.Request) -> web.Response:
    return json_response(rules_form(request.app[OPTIONS], _game(request)))


def _game(request: web.Request) -> str:
    return known_game(request, request.query.get("game", ""))
