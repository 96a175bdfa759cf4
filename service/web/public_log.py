"""`/log/`: the public log as C2SP tlog-tiles, and two kinds of proof for devices. It needs no login."""

import re

from aiohttp import web

from engine.refusal import Refusal
from replays.public_log import merkle, tiles
from replays.public_log.entries import OF_A_HAND
from service.records.proofs import Proofs
from service.throttle import Throttle
from service.web import clients
from service.web.assets import FOR_EVER
from service.web.context import CHECKER, KEYRING, STORE, json_response

routes = web.RouteTableDef()

_PER_SECOND = 100
_BURST = 500
"""For one address. A watcher's first pass takes a request for every 256 entries."""
_MOST_SIZES = 4
_SIZE = re.compile("[0-9]{1,18}")
_REQUESTS = web.AppKey("log_requests", Throttle)
_TO_ANY_SITE = {"Access-Control-Allow-Origin": "*"}


def prepare(app: web.Application) -> None:
    app[_REQUESTS] = Throttle(_PER_SECOND * app[STORE].pace.speed, _BURST)
    app.add_routes(routes)


@routes.get("/log/checkpoint")
async def checkpoint(request: web.Request) -> web.Response:
    proofs = _admit(request)
    note = proofs.checkpoint(await proofs.log.tree())
    return web.Response(text=note, headers={"Cache-Control": "no-store", **_TO_ANY_SITE})


@routes.get("/log/tile/{rest:.+}")
async def tile(request: web.Request) -> web.Response:
    tree, path = await _admit(request).log.tree(), request.path.removeprefix("/log/")
    wanted = tiles.tile_at(path)
    if wanted is None or not tree.has(wanted):
        raise web.HTTPNotFound(headers={"Cache-Control": "no-store"})
    # Bundles aren't compressed, since they are nearly all hashes.
    body = await tree.hashes(wanted) if path == wanted.path else tiles.bundle(await tree.bundle(wanted))
    headers = {"Cache-Control": FOR_EVER, **_TO_ANY_SITE}
    return web.Response(body=body, content_type="application/octet-stream", headers=headers)


@routes.get("/log/consistency")
async def consistency(request: web.Request) -> web.Response:
    """The checkpoint and, for each earlier size that it has reached, that tree's root and the proof."""
    proofs, sizes = _admit(request), request.query.getall("from", [])
    if len(sizes) > _MOST_SIZES or not all(map(_SIZE.fullmatch, sizes)):
        raise Refusal("bad_request", problem=f"`from` is a number of entries, up to {_MOST_SIZES} times")
    tree = await proofs.log.tree()
    head, earlier = tree.head, {}
    for size in map(int, sizes):
        if size <= head.size:
            root, *proof = await tree.nodes([(0, size), *merkle.consistency_spans(size, head.size)])
            earlier[size] = {"root": root, "proof": proof}
    return json_response(
        {
            "checkpoint": proofs.checkpoint(tree),
            "key": request.app[KEYRING].signer.public_key,
            "from": earlier,
            "went_back": max(head.forked_at, head.restored_at) or None,
        }
    )


@routes.get("/log/hand/{commitment:[0-9a-fA-F]{64}}")
async def hand(request: web.Request) -> web.Response:
    """All that the log says of one hand, with proofs."""
    proofs = _admit(request)
    tree = await proofs.log.tree()
    found = [
        {"index": index, "entry": entry.encode(), "proof": await tree.inclusion(index)}
        for index, entry in await tree.about(bytes.fromhex(request.match_info["commitment"]), OF_A_HAND)
    ]
    key = request.app[KEYRING].signer.public_key
    return json_response({"checkpoint": proofs.checkpoint(tree), "key": key, "entries": found})


def _admit(request: web.Request) -> Proofs:
    if not request.app[_REQUESTS].allows(clients.address(request)):
        raise Refusal("too_fast")
    return request.app[CHECKER].proofs
