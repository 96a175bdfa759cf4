"""Things go wrong under a running worker: it stops what would do harm, says why, and recovers by itself."""

import asyncio
import os
import time
from types import SimpleNamespace

import pytest

from service.operations.monitoring.clock import ClockMonitor
from service.pace import Pace
from service.store import keys, lease
from service.store.connection import connect
from service.store.private_redis import private_redis
from service.store.store import Store
from service.telemetry.health import Health
from tests.games import audit
from tests.harness import Service
from tests.servers import RedisServer, eventually

CANT_SAVE = "can’t save anything right now"


@pytest.fixture
async def start(stack, sandbox, speed, haru):
    """Starts a worker that sends its alerts to ハル."""
    sandbox.allow_writing(haru)

    def worker(url, **options):
        return Service.start(stack, sandbox, url, stack.http, speed=speed, alert_chat=str(haru.id), **options)

    return worker


@pytest.fixture
def alerts(sandbox, haru):
    async def until(count):
        await sandbox.until(lambda: len(sandbox.private(haru).bot_messages) >= count)
        return [message.text for message in sandbox.private(haru).bot_messages]

    return until


@pytest.fixture
async def server(tmp_path, stack):
    return await asyncio.to_thread(stack.enter_context, RedisServer(tmp_path / "redis"))


@pytest.fixture
def open_table(sandbox, group, alice):
    async def bet_100(service):
        await service.set_timers(group, betting=6000, rolling=6000, idle=6000)
        table = await sandbox.ask(alice, group, "/chinchiro")
        await sandbox.tap(alice, table, "100")
        await sandbox.until(lambda: "bets 100" in table.text)
        return table

    return bet_100


async def readiness(service):
    response = await service.get("/readyz")
    return response.status, (await response.json()).get("problem")


async def until_readyz(service, *wanted):
    async def has_come():
        return await readiness(service) == wanted

    await eventually(has_come, f"/readyz to answer {wanted}")


async def test_a_redis_that_comes_back_empty_stops_play_until_its_data_is_back(
    start, server, open_table, alerts, problems, sandbox, group, alice, haru
):
    workers = [await start(server.url, accepts_data_loss=True) for _ in range(2)]
    table = await open_table(workers[0])
    published = (await workers[0].get("/keys.json")).data
    assert await problems("--redis-url", server.url) == {}
    server.client.save()
    server.kill()
    saved = (server.folder / "dump.rdb").rename(server.folder / "saved")
    await asyncio.to_thread(server.start)

    await until_readyz(workers[0], 503, "Redis doesn't hold this service's data")
    assert CANT_SAVE in await sandbox.tap(alice, table, "500")
    assert (await workers[0].get("/keys.json")).data == published
    assert server.client.keys("*room*") == server.client.keys("*keyring") == []
    await sandbox.until(lambda: sandbox.private(haru).find("come back empty"))
    assert "redis" in await problems("--redis-url", server.url)

    server.kill()
    saved.rename(server.folder / "dump.rdb")
    await asyncio.to_thread(server.start)
    await sandbox.until(lambda: group.find("go back to an earlier save"))
    await sandbox.until(lambda: sandbox.private(haru).find("The data is back"))
    assert sum("come back empty" in alert for alert in await alerts(2)) == 1
    assert (await audit(workers[0].store.redis)).differences == []


@pytest.mark.parametrize("webhook", [False, True])
async def test_a_revoked_token_is_reported_and_the_chats_messages_wait(
    start, redis_url, open_table, problems, sandbox, group, alice, caplog, webhook
):
    service = await start(redis_url, webhook=webhook, accepts_data_loss=True)
    table = await open_table(service)
    player = await service.connect(alice, await service.table_id(group), group)
    sandbox.revoke_token()
    assert await player.send("bet", chips=250) is None
    await until_readyz(service, 503, "Telegram refuses the bot's token")
    assert "refuses the token" in (await problems("--redis-url", redis_url))["telegram"]
    assert caplog.text.count("refuses the token") == 1

    if webhook:
        sandbox.restore_token()
    else:  # The old worker is left running, and must make way.
        sandbox.new_token()
        service = await start(redis_url, accepts_data_loss=True)
    await sandbox.until(lambda: "bets 250" in table.text)
    await until_readyz(service, 200, None)


async def test_the_webhook_follows_a_new_secret_and_its_loss_is_reported(
    start, redis_url, alerts, sandbox, group, alice, monkeypatch
):
    monkeypatch.setattr("service.telegram.webhook._CHECK_SECONDS", 1)
    service = await start(redis_url, webhook=True, accepts_data_loss=True)
    await sandbox.until(lambda: sandbox.updates.webhook_url)
    await service.keyring.rotate(0)
    assert "10,000" in (await sandbox.ask(alice, group, "/wallet")).text
    await service.worker.client.bot.delete_webhook()
    assert "Another program has taken" in (await alerts(1))[0]


async def test_a_lasting_outage_of_telegram_is_reported(start, redis_url, problems, sandbox, group, alice):
    service = await start(redis_url, accepts_data_loss=True)
    troubles, outage = service.worker.health.troubles, sandbox.fail("*", "502", 10_000)
    sandbox.say(alice, group, "/wallet")
    await sandbox.until(lambda: "Telegram" in troubles)
    assert "Telegram doesn't answer" in (await problems("--redis-url", redis_url))["telegram"]
    outage.times = 0
    await sandbox.until(lambda: group.find("10,000") and not troubles)


async def test_moves_are_refused_before_the_disk_is_full(
    start, stack, tmp_path, monkeypatch, open_table, alerts, problems, sandbox, group, alice, ben
):
    found = SimpleNamespace(f_frsize=1_000_000, f_blocks=20_000, f_bavail=10_000)
    monkeypatch.setattr(os, "statvfs", lambda _folder: found)
    data = tmp_path / "oyako-data"
    service = await start(await stack.enter_async_context(private_redis(data)), data=data)
    table = await open_table(service)

    found.f_bavail = 20
    assert await readiness(service) == (503, "the disk is full")
    sandbox.leave(ben, group)  # News like this waits at Telegram, and mustn't hold up the answers behind it.
    assert CANT_SAVE in await sandbox.tap(alice, table, "500")
    assert f"20 MB free on the disk that holds {data}" in (await problems())["disk"]
    assert "The disk is full" in (await alerts(1))[0]

    found.f_bavail = 10_000
    assert (await alerts(2))[1] == "✅ The disk has room again."
    await until_readyz(service, 200, None)
    for command in ("/deal", "/roll"):
        sandbox.say(alice, group, command)
    await sandbox.until(lambda: "Alice bet 100" in table.text)


async def test_a_command_that_must_write_names_the_full_disk(oyako, tmp_path, monkeypatch):
    monkeypatch.setattr(
        os, "statvfs", lambda _folder: SimpleNamespace(f_frsize=1, f_blocks=10**9, f_bavail=0)
    )
    (tmp_path / "oyako-data/redis").mkdir(parents=True)
    assert "the disk is full: 0.0 MB free" in (await oyako("rotate-key"))[1]


async def test_workers_that_start_on_a_full_redis_say_so_once(
    start, server, machine, alerts, problems, sandbox, group, alice
):
    await (await machine.serve("--accept-data-loss", redis_url=server.url)).stop()
    server.client.config_set("maxmemory", 1)
    for _ in range(2):
        await start(server.url, accepts_data_loss=True)
    assert CANT_SAVE in (await sandbox.ask(alice, group, "/chinchiro")).text
    assert "Redis is full" in (await problems("--redis-url", server.url))["redis"]
    await alerts(1)
    server.client.config_set("maxmemory", 0)
    assert [alert[:15] for alert in await alerts(2)] == ["🛑 Redis is full", "✅ Redis is work"]
    assert "10,000" in (await sandbox.ask(alice, group, "/wallet")).text


async def test_a_jump_of_the_clock_is_announced(start, redis_url, alerts, monkeypatch):
    await start(redis_url, accepts_data_loss=True)
    real = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: real() - 3600 * 10**9)
    assert await alerts(1) == ["⚠️ The clock jumped back by 1 hour."]


async def test_a_worker_whose_clock_is_out_of_step_is_reported(service):
    health, fast = Health(), Pace(now=lambda: service.store.pace.now() + 30_000)
    clock = ClockMonitor(Store(service.store.redis, fast), health)
    await clock.check_skew(has_company=True)
    assert "seconds off Redis's" in health.troubles["clock"].text
    await clock.check_skew(has_company=False)
    assert not health.troubles


async def test_a_dead_workers_lease_does_not_outlast_a_clock_that_was_set_back(redis_url):
    async with connect(redis_url) as redis:
        await redis.set(keys.TELEGRAM_LEASE, "dead", ex=3600)
        assert not await lease.claim(redis, keys.TELEGRAM_LEASE, "successor", 3)
        assert 0 < await redis.pttl(keys.TELEGRAM_LEASE) <= 3000


async def test_status_fails_without_a_worker_or_without_redis(problems, server):
    assert set(await problems("--redis-url", server.url)) == {"workers", "redis"}
    server.kill()
    assert "can't use Redis" in (await problems("--redis-url", server.url))["redis"]
    assert "holds no Oyako data" in (await problems())["redis"]
