"""Sharing from the Mini App: the bot prepares a message, and Telegram lets the person choose its chat."""

from typing import Annotated

from aiogram.exceptions import AiogramError
from aiohttp import web
from msgspec import Meta, Struct

from engine.events import Seat
from engine.refusal import Refusal
from service.records import archive
from service.telegram import articles
from service.telegram.articles import Moment
from service.texts import Texts
from service.web import sessions
from service.web.context import SERVICES, json_response, read_json

routes = web.RouteTableDef()


class _Share(Struct):
    link: str
    step: Annotated[int, Meta(ge=1)] | None = None
    seat: Seat | None = None
    open: bool = False


@routes.post("/api/share")
async def share(request: web.Request) -> web.Response:
    person, services = await sessions.signed_in(request), request.app[SERVICES]
    wanted = await read_json(request, _Share)
    found = await archive.find(services.store.redis, wanted.link)
    if found is None:
        raise Refusal("unknown_link")
    moment = Moment(wanted.step, wanted.seat, wanted.open and wanted.seat is not None)
    try:
        prepared = await services.bot.save_prepared_inline_message(
            person.user,
            articles.hand(services.links, Texts(person.language), found, moment=moment),
            allow_user_chats=True,
            allow_bot_chats=True,
            allow_group_chats=True,
            allow_channel_chats=True,
        )
    except AiogramError:
        return json_response({"prepared": None})
    return json_response({"prepared": prepared.id})
