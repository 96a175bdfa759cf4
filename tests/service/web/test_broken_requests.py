"""A client that hangs up or talks nonsense is no error of the worker's."""

import asyncio
import gzip
from urllib.parse import urlsplit

import pytest
from aiohttp import http_parser

POST = b"POST /api/session HTTP/1.1\r\nHost: x\r\n"
UPGRADE = (
    b"GET /api/socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def send(service, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(service.origin).port)
    writer.write(request)
    return reader, writer


async def errors(service, caplog):
    assert (await service.get("/readyz")).status == 200  # By now the earlier request has been dealt with.
    return [record.exc_info for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize("options", [{"webhook": True}])
async def test_a_compressed_body_is_refused_on_every_route_and_never_inflated(service, monkeypatch):
    inflated = []
    monkeypatch.setattr(http_parser.DeflateBuffer, "feed_data", lambda *given: inflated.append(given))
    asked = {(route.method, route.resource.canonical) for route in service.worker.app.router.routes()}
    assert {("POST", "/telegram"), ("GET", "/api/socket")} < asked
    body = gzip.compress(b"{}".ljust(1_000_000))
    for method, path in (*asked, ("PUT", "/nowhere")):
        headers = {"Content-Encoding": "GZip", "Accept-Encoding": "identity"}
        async with service.http.request(
            method, service.origin + path, data=body, headers=headers
        ) as response:
            assert response.status == 415, path
    assert inflated == []


async def test_a_socket_agrees_to_no_compression_and_closes_on_a_compressed_frame(service):
    reader, writer = await send(
        service, UPGRADE[:-2] + b"Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"
    )
    assert b"deflate" not in await reader.readuntil(b"\r\n\r\n")
    writer.write(b"\xc1\x84\0\0\0\0\xaa\xae\x05\0")  # "{}", deflated.
    assert await reader.readexactly(4) == b"\x88\x02" + (1002).to_bytes(2, "big")
    writer.close()


@pytest.mark.parametrize(
    "garbled",
    [b"GET /r/\xff HTTP/1.1\r\n\r\n", POST + b"Transfer-Encoding: chunked\r\n\r\nno chunk\r\n"],
    ids=["address", "body"],
)
async def test_a_garbled_request_gets_400(service, caplog, garbled):
    reader, writer = await send(service, garbled)
    assert b" 400 " in await reader.readline()
    writer.close()
    assert await errors(service, caplog) == []


@pytest.mark.parametrize("begun", [POST + b"Content-Length: 900\r\n\r\n{", UPGRADE], ids=["body", "socket"])
async def test_hanging_up_logs_no_error(service, caplog, begun):
    _, writer = await send(service, begun)
    writer.close()
    assert await errors(service, caplog) == []
