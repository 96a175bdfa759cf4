"""`oyako serve` as a process: killed, stopped, and in company."""

import json
import re
from contextlib import AsyncExitStack
from socket import SHUT_RDWR
from unittest.mock import ANY

import pytest
from aiohttp import ClientSession

from engine.chinchiro.events import Roll
from engine.events import PLAYER
from replays.verify import verify
from service.store.connection import connect
from service.store.private_redis import private_redis
from service.wiring import open_tables
from tests.games import audit
from tests.harness import Site
from tests.servers import WorkerProcess, eventually, free_port


@pytest.fixture
def speed():
    return 1


@pytest.fixture
async def stack():
    async with AsyncExitStack() as opened:
        opened.http = await opened.enter_async_context(ClientSession())
        yield opened


@pytest.fixture
def start_worker(stack, tmp_path, sandbox):
    async def start(*arguments):
        worker = WorkerProcess(tmp_path, sandbox, *arguments)
        stack.push_async_callback(worker.stop)
        await worker.start(stack.http)
        worker.site = Site(worker.origin, sandbox, stack.http)
        return worker

    return start


def table_of(message):
    return message.button("Roll").callback_data.split(":")[1]


async def running_log(redis_url, table):
    def look(croupier):
        return croupier.log

    async with connect(redis_url) as redis:
        return await (await open_tables(redis)).read(table, look)


async def test_kill_9_in_mid_round_resumes_it_with_the_same_dice_and_every_chip(
    start_worker, stack, tmp_path, sandbox, group, alice, ben
):
    worker = await start_worker(None)
    table = await sandbox.ask(alice, group, "/chinchiro")
    for person, label in ((alice, "100"), (ben, "50"), (alice, "Deal"), (alice, "Roll")):
        await sandbox.tap(person, table, label)
    async with private_redis(tmp_path / "oyako-data") as url:
        destined = (await running_log(url, table_of(table))).play(Roll(1, by=PLAYER), 0)
    worker.kill()
    sandbox.say(ben, group, "/roll")
    await worker.start(stack.http)

    link = await sandbox.until(
        lambda: next((url for url in table.links if url.startswith(worker.origin)), 0), 30
    )
    record = (await worker.site.get(link + ".jsonl")).data
    assert verify(record).valid
    untimed = re.sub(rb'("roll","seat":1,"by":"player","at":)\d+', rb"\g<1>0", record)
    assert untimed.splitlines()[: len(destined.lines) - 1] == list(destined.lines[:-1])
    for person, net in zip((alice, ben), destined.hand.net, strict=True):
        sandbox.say(person, group, "/wallet")
        await sandbox.until(
            lambda p=person, n=net: group.find(f"{p.name}: {10_000 + n:,} chips\nHeld for running hands: 0")
        )
    assert await worker.stop() == 0
    assert not sandbox.failures or {call.status for call in sandbox.failures} == {409}


async def test_a_claim_survives_kill_9(start_worker, stack, redis_url, sandbox, group):
    worker = await start_worker(redis_url)
    lobby = await sandbox.ask(sandbox.people[0], group, "/mahjong")
    table = lobby.button("Sit down").callback_data.split(":")[1]
    for person in sandbox.people[1:]:
        await sandbox.tap(person, lobby, "Sit down")
    clients = [await worker.site.connect(person, table, group) for person in sandbox.people]
    for client in clients:
        await client.send("ready")
    for client in clients:
        await client.until(lambda shown: not shown["hand"]["entry_open"])
    seats = [client.table["hand"]["seat"] for client in clients]
    # The log shows every hand, so the test can pick a discard that somebody can claim.
    while True:
        log = await running_log(redis_url, table)
        views = [log.hand.game.view(log.hand.state, seat) for seat in range(4)]
        asked = next((view for view in views if view.moves), None)
        if asked and asked.phase == "claims":
            break
        if asked:
            client = clients[seats.index(asked.seat)]
            await client.until(lambda shown, asked=asked: shown["hand"]["view"]["prompt"] == asked.prompt)
            pairs = {
                t
                for view in views
                if view is not asked
                for t in view.seats[view.seat].hand
                if view.seats[view.seat].hand.count(t) > 1
            }
            discards = [move for move in client.table["hand"]["view"]["moves"] if move["type"] == "discard"]
            await client.send("move", move=max(discards, key=lambda move: move["tile"] in pairs))
    worker.kill()
    await worker.start(stack.http)

    claimer = await worker.site.connect(sandbox.people[seats.index(asked.seat)], table, group)
    claim = claimer.table["hand"]["view"]["moves"][0]
    assert (claimer.table["hand"]["view"]["prompt"], claim["tile"]) == (asked.prompt, asked.offer.tile)
    assert await claimer.send("move", move=claim) is None
    logged = map(json.loads, (await running_log(redis_url, table)).lines)
    assert claim | {"at": ANY} in logged


async def test_two_workers_serve_one_table_and_one_takes_over_from_the_other(
    start_worker, stack, redis_url, sandbox, group, alice, ben
):
    ports = [free_port(), free_port()]
    first = await start_worker(redis_url, "--metrics-port", str(ports[0]))
    table = await sandbox.ask(alice, group, "/chinchiro")
    second = await start_worker(redis_url, "--metrics-port", str(ports[1]), "--log-format", "json")
    await sandbox.tap(alice, table, "10")
    watcher = await second.site.connect(ben, table_of(table), group)
    await sandbox.tap(alice, table, "50")
    await watcher.until(lambda view: view["hand"]["view"]["seats"][0]["bet"] == 50)

    async def duties():
        pages = [(await second.site.get(f"http://127.0.0.1:{port}/metrics")).data for port in ports]
        return [b"oyako_telegram_duty 1.0" in page for page in pages]

    assert await duties() == [True, False]
    assert (await second.site.get("/metrics")).status == 404
    assert not sandbox.failures
    first.kill()
    ports[0] = ports[1]
    assert "Your bet is 100" in await sandbox.tap(alice, table, "100", timeout=30)
    await sandbox.until(lambda: "bets 100" in table.text)
    assert group.bot_messages == [table]
    assert await second.stop() == 0
    assert json.loads(second.log.splitlines()[-1])["message"] == "Stopped"
    assert sandbox.token not in second.log
    async with connect(redis_url) as redis:
        assert (await audit(redis)).differences == []


async def test_sigterm_lets_a_message_on_its_way_arrive_once(
    start_worker, stack, redis_url, sandbox, group, alice
):
    worker = await start_worker(redis_url)
    sandbox.fail("sendMessage", "slow", seconds=1)
    sandbox.say(alice, group, "/chinchiro")

    async def is_sending():
        return any(call.method == "sendMessage" for call in sandbox.calls)

    await eventually(is_sending)
    assert await worker.stop() == 0
    await worker.start(stack.http)
    await sandbox.tap(alice, group.bot_messages[0], "10")
    await sandbox.until(lambda: group.find("bets 10"))
    assert len(group.bot_messages) == 1


async def test_serve_warns_of_a_redis_that_can_lose_data(start_worker, redis_url):
    worker = await start_worker(redis_url)

    async def has_warned():
        return "WARNING" in worker.log

    await eventually(has_warned)
    assert "append" in worker.log


async def test_a_client_that_hangs_up_straight_after_its_hello_leaves_no_error(start_worker, stack, alice):
    """In a process, since uvloop's closed transports raise where asyncio's don't."""
    worker = await start_worker(None)
    token = await worker.site.sign_in(alice)
    _, opened = await worker.site.post("/api/tables", token, json={"game": "chinchiro"})
    for _ in range(3):
        socket = await stack.http.ws_connect(f"{worker.origin}/api/socket")
        await socket.send_json({"type": "hello", "token": token, "table": opened["table"]})
        socket.get_extra_info("socket").shutdown(SHUT_RDWR)
    assert (await worker.site.connect(alice, opened["table"])).table["status"] == "playing"
    assert await worker.stop() == 0
    assert "Traceback" not in worker.log
