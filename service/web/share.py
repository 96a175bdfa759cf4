"""Sharing from the Mini App."""

from aiohttp import web

routes = web.RouteTableDef()
