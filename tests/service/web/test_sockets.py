"""The live table's socket, and its limits."""

import asyncio
import gc
import math
import weakref

import pytest
import redis
from aiohttp import WSCloseCode, WSMsgType

from service import tasks
from service.web import sending, sockets
from tests.servers import eventually


@pytest.fixture
async def table(service, sandbox, group, alice):
    await service.set_timers(group, betting=600, rolling=600, idle=6000)
    await sandbox.tap(alice, await sandbox.ask(alice, group, "/chinchiro"), "10")
    return await service.table_id(group)


async def test_the_socket_and_the_chat_show_one_table(service, sandbox, group, table, alice, ben):
    client = await service.connect(ben, table, group)
    assert await client.send("bet", chips=77) is None
    assert client.table["wallet"] == {"balance": 10_000 - 385, "held": 385}
    await sandbox.until(lambda: group.find("Ben bets 77"))
    sandbox.say(alice, group, "/deal")
    await client.until(lambda view: view["hand"]["view"]["phase"] == "rolling")


async def test_a_groups_table_needs_proof_of_presence(service, group, forum, table, ben):
    group.hides_members = True
    for elsewhere in (None, forum):
        assert (await service.connect(ben, table, elsewhere)).greeting["refusal"]["reason"] == "not_present"
    group.hides_members = False
    assert (await service.connect(ben, table)).greeting["type"] == "table"


async def test_a_command_sent_again_after_a_reconnect_counts_once(service, group, table, ben):
    for _ in range(2):
        client = await service.connect(ben, table, group)
        assert await client.send("adjust", id="once", chips=20) is None
        await client.socket.close()
    assert client.table["wallet"]["held"] == 100


async def test_simultaneous_bets_all_succeed(service, sandbox, group, table):
    clients = [await service.connect(person, table, group) for person in sandbox.people]
    assert await asyncio.gather(*(client.send("bet", chips=25) for client in clients)) == [None] * 4
    await clients[0].until(lambda view: [seat["bet"] for seat in view["hand"]["view"]["seats"]] == [25] * 4)


@pytest.mark.parametrize(
    "command", [{"chips": 1.5}, {"chips": "5"}, {"chips": 10**30}, {"chips": 5, "seat": 0}]
)
async def test_a_malformed_command_is_answered_and_moves_nothing(service, group, table, ben, command):
    client = await service.connect(ben, table, group)
    assert await client.send("bet", **command) == "bad_request"
    assert await client.send("bet", chips=5) is None


async def test_a_message_that_is_no_command_is_answered_and_the_socket_goes_on(service, group, table, ben):
    client = await service.connect(ben, table, group)
    for message in (
        "",
        "hello",
        "[]",
        '{"id": 5}',
        "[" * 4000,
        '{"x":' + "[" * 2000 + "]" * 2000 + "}",
        b"{}",
    ):
        await (client.socket.send_str if isinstance(message, str) else client.socket.send_bytes)(message)
        while (answer := await client.receive())["type"] != "answer":
            pass
        assert (answer["id"], answer["refusal"]["reason"]) == (None, "bad_request")
    assert await client.send("bet", chips=5) is None


async def test_an_oversized_message_closes_the_socket(service, group, table, ben):
    client = await service.connect(ben, table, group)
    await client.socket.send_str("x" * (sockets.MAX_MESSAGE_BYTES + 1))
    async for _ in client.socket:
        pass
    assert client.socket.close_code == WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("failing", ["submit", "read"])
async def test_a_socket_is_asked_to_reconnect_when_redis_stalls_and_the_log_says_so(
    service, group, table, ben, failing, monkeypatch, caplog
):
    async def stall(*_, **__):
        raise redis.TimeoutError

    client = await service.connect(ben, table, group)
    monkeypatch.setattr(tasks, "_warned_at", -math.inf)
    monkeypatch.setattr(service.worker.table_store, failing, stall)
    await client.socket.send_json({"type": "command", "id": "1", "command": {"type": "bet", "chips": 5}})
    async for _ in client.socket:
        pass
    assert client.socket.close_code == WSCloseCode.TRY_AGAIN_LATER

    async def is_logged():
        return "Redis is unavailable (TimeoutError)" in caplog.text

    await eventually(is_logged)


async def test_one_person_has_only_so_many_sockets(service, group, table, ben):
    clients = [await service.connect(ben, table, group) for _ in range(sockets.MAX_SOCKETS_PER_PERSON + 1)]
    assert [client.greeting["type"] for client in clients[-2:]] == ["table", "denied"]


@pytest.mark.parametrize("speed", [1])
async def test_a_flood_of_commands_is_refused(service, group, table, ben):
    client = await service.connect(ben, table, group)
    for _ in range(2000):
        if (reason := await client.send("withdraw")) != "no_bet":
            break
    assert reason == "too_fast"


async def test_a_silent_socket_is_pinged_and_closed_unless_it_answers(
    service, group, table, ben, monkeypatch
):
    monkeypatch.setattr(sending, "HEARTBEAT_SECONDS", 0.3)
    socket = (await service.connect(ben, table, group)).socket
    socket._autoping = False
    await socket.ping(b"there?")
    heard = []
    async for message in socket:
        heard += [message[:2]] if message.type is not WSMsgType.TEXT else []
        if message.type is WSMsgType.PING and len(heard) <= 3:
            await socket.pong()
    assert heard == [(WSMsgType.PONG, b"there?"), *[(WSMsgType.PING, b"")] * 3]
    assert socket.close_code == WSCloseCode.TRY_AGAIN_LATER


async def test_a_closed_socket_is_freed_without_the_garbage_collector(service, group, table, ben):
    """A busy worker never runs a full collection, so a cycle would stay."""
    client = await service.connect(ben, table, group)
    assert await client.send("bet", chips=5) is None
    (served,) = map(weakref.ref, service.sockets.open)

    async def is_freed():
        return served() is None

    gc.disable()
    try:
        await client.socket.close()
        await eventually(is_freed, patience=10)
    finally:
        gc.enable()


async def test_a_slow_socket_is_dropped_and_resyncs(service, group, table, alice, ben):
    slow = await service.connect(ben, table, group)
    (served,) = service.sockets.open
    brisk = await service.connect(alice, table, group)
    # The phone stops reading, and every buffer between fills up.
    slow.socket._conn.transport.pause_reading()
    while served._writer.transport.get_write_buffer_size() <= sending.MAX_BACKLOG_BYTES:
        await served.send_bytes(bytes(60_000))
    assert await brisk.send("bet", chips=99) is None

    async def is_dropped():
        return served not in service.sockets.open

    await eventually(is_dropped, patience=10)
    again = await service.connect(ben, table, group)
    assert again.table["hand"]["view"]["seats"][0]["bet"] == 99
