"""A client that hangs up or talks nonsense is no error of the worker's."""

import asyncio
from urllib.parse import urlsplit

import pytest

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


@pytest.mark.parametrize(
    "garbled",
    [b"GET /r/\xff HTTP/1.1\r\n\r\n", POST + b"Content-Encoding: gzip\r\nContent-Length: 9\r\n\r\nnot gzip!"],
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
