"""The guided first mahjong hand. It is the same for everyone, so it needs no login."""

from functools import cache

import msgspec
from aiohttp import web

from replays.zhuoji.lesson.steps import steps
from service.web import files
from service.web.assets import Asset
from service.web.context import LINKS

routes = web.RouteTableDef()


@routes.get("/learn")
async def page(request: web.Request) -> web.Response:
    return files.page(request, "learn")


@routes.get("/api/lesson")
async def script(request: web.Request) -> web.Response:
    return _lesson(request.app[LINKS].start("quick")).respond(request)


@cache
def _lesson(bot_link: str) -> Asset:
    return Asset.of(msgspec.json.encode({"steps": steps(), "bot_link": bot_link}), "application/json")
