"""Redis fails over, goes back in time, fills up or turns read-only under a running service."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession

from service.store import keys
from tests.games import audit
from tests.harness import Service
from tests.servers import RedisCluster, RedisServer, wait_for


@pytest.fixture
async def serve_on(sandbox, speed, group, alice):
    """Starts the service on a Redis of the test's own, and opens a table with Alice's bet of 100 on it."""
    async with AsyncExitStack() as stack:

        async def start(server):
            await asyncio.to_thread(stack.enter_context, server)
            http = await stack.enter_async_context(ClientSession())
            service = await Service.start(stack, sandbox, server.url, http, speed=speed)
            await service.set_timers(group, betting=6000, rolling=6000, idle=6000)
            table = await sandbox.ask(alice, group, "/chinchiro")
            await sandbox.tap(alice, table, "100")
            await sandbox.until(lambda: "bets 100" in table.text)
            return service, table

        yield start


async def play_out(sandbox, table, alice):
    for label in ("Roll", "Deal"):
        await sandbox.tap(alice, table, label, timeout=30)
    await sandbox.until(lambda: "Replay and verify" in table.text, 30)


async def assert_cancelled_and_refunded(service, sandbox, group, table, alice):
    await sandbox.until(lambda: group.find("Hand 1 is cancelled"), 60)
    await sandbox.until(lambda: "All bets were returned" in table.text, 30)
    member = await service.member(alice, group)
    assert (member.chips, member.held) == (10_000, 0)
    fresh = await sandbox.until(lambda: group.find("round 2"), 30)
    await sandbox.tap(alice, fresh, "10", timeout=30)
    await play_out(sandbox, fresh, alice)
    assert (await audit(service.store.redis)).differences == []


async def test_a_cluster_fails_over_and_the_running_hand_is_refunded(
    serve_on, tmp_path, sandbox, group, alice
):
    cluster = RedisCluster(tmp_path, replicated=True)
    service, table = await serve_on(cluster)
    primary, replica = cluster.holder(keys.room(await service.room_id(group)))
    offset = primary.client.info("replication")["master_repl_offset"]
    await asyncio.to_thread(
        wait_for, lambda: replica.client.info()["master_repl_offset"] >= offset, "the replica"
    )
    primary.kill()
    await assert_cancelled_and_refunded(service, sandbox, group, table, alice)


async def test_a_hand_whose_secret_is_public_is_not_played_again(serve_on, tmp_path, sandbox, group, alice):
    server = RedisServer(tmp_path)
    service, table = await serve_on(server)
    raise_the_bet = table.button("500").callback_data
    server.client.save()
    await play_out(sandbox, table, alice)
    later = await sandbox.until(lambda: group.find("round 2"))
    server.kill()
    await asyncio.to_thread(server.start)
    assert "moved on" in await sandbox.tap(alice, table, data=raise_the_bet, timeout=30)
    sandbox.delete(later)
    await assert_cancelled_and_refunded(service, sandbox, group, table, alice)


async def test_a_redis_that_syncs_every_write_restarts_without_losing_the_hand(
    serve_on, tmp_path, sandbox, alice
):
    server = RedisServer(tmp_path, *RedisServer.DURABLE)
    _, table = await serve_on(server)
    server.kill()
    await asyncio.to_thread(server.start)
    await play_out(sandbox, table, alice)
    assert "Alice bet 100" in table.text


@pytest.mark.parametrize(("setting", "broken"), [("maxmemory", 1), ("min-replicas-to-write", 1)])
async def test_a_full_or_read_only_redis_refuses_moves_clearly_and_recovers(
    serve_on, tmp_path, sandbox, group, alice, setting, broken
):
    server = RedisServer(tmp_path)
    service, table = await serve_on(server)
    client = await service.connect(alice, await service.table_id(group))
    server.client.config_set(setting, broken)
    assert await client.send("bet", chips=200) == "unavailable"
    assert "can’t save anything right now" in await sandbox.tap(alice, table, "500")
    assert [(await service.get(path)).status for path in ("/healthz", "/readyz")] == [200, 503]
    server.client.config_set(setting, 0)
    assert (await service.get("/readyz")).status == 200
    await play_out(sandbox, table, alice)
    assert "Alice bet 100" in table.text
