"""For whatever supervises the service."""

import asyncio

from aiohttp import web

from service.store import keys
from service.store.connection import REDIS_TROUBLE, call
from service.web.context import SERVICES, json_response

routes = web.RouteTableDef()

_PATIENCE_SECONDS = 2


@routes.get("/healthz")
async def alive(_request: web.Request) -> web.Response:
    """Says nothing of Redis, because restarting a worker wouldn't mend that."""
    return json_response({"ok": True})


@routes.get("/readyz")
async def ready(request: web.Request) -> web.Response:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await call(request.app[SERVICES].parlour.redis, "SET", keys.PROBE, "", "EX", 60)
    except (*REDIS_TROUBLE, TimeoutError):
        return json_response({"ok": False, "problem": "Redis is unreachable, full or read-only"}, 503)
    return json_response({"ok": True})
