"""Reads an amount for the Mini App, so that its box takes whatever the chat's commands take."""

from aiohttp import web
from msgspec import Struct

from service.rooms import amounts
from service.web import sessions
from service.web.context import json_response, read_json

routes = web.RouteTableDef()


class _Typed(Struct):
    text: str


class Amount(Struct):
    chips: int | None
    """None if the text asks for the most that is allowed."""


@routes.post("/api/amount")
async def amount(request: web.Request) -> web.Response:
    person, text = await sessions.signed_in(request), (await read_json(request, _Typed)).text
    return json_response(Amount(None if amounts.is_most(text) else amounts.read(text, person.language)))
