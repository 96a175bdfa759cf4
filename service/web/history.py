"""A person's past hands and ledger."""

from aiohttp import web

routes = web.RouteTableDef()
