"""A club's whole evening: twelve people at three tables, a pause, a vote and a restart.

Its sheet is held against the records alone, as a member who doubted it would do.
"""

import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import msgspec
import pytest
from aiohttp import ClientSession

from engine.zhuoji import BASELINE, COMPUTERS
from engine.zhuoji.view import View
from replays.texts import signed
from replays.verify import verify
from tests.games import audit
from tests.harness import Service, balanced_books

NAMES = ("Ann", "Bo", "Cy", "Di", "小梅", "老王", "阿强", "刘姐", "ハル", "Flo", "Gus", "Hal")
WAYS = (
    ("Plain", {}, {"stake": 5, "hands": 4}),
    (
        "Lively",
        {"black_chicken": True, "up_and_down": True, "kong_forfeits": True},
        {"stake": 10, "hands": 4},
    ),
    ("Local", {"bidding": True, "collect_without_win": True}, {"stake": 20, "hands": 24}),
)
NEVER = 90_000
"""Seconds on the tables' clocks, so that none runs out on a busy machine."""


@pytest.fixture
def speed():
    return 200


@asynccontextmanager
async def worker(sandbox, redis_url, speed):
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(ClientSession())
        yield await Service.start(stack, sandbox, redis_url, http, speed=speed)


async def get(service, token, path):
    return json.loads((await service.get(path, headers={"Authorization": f"Bearer {token}"})).data)


async def play(socket, is_done):
    """As a normal computer would, from what the socket shows."""

    def asked(table):
        if (hand := table["hand"]) and hand["entry_open"]:
            return not table["match"]["seats"][hand["seat"]]["ready"]
        return hand and hand["view"]["moves"]

    while await socket.until(lambda table: is_done(table) or asked(table), 60) and not is_done(socket.table):
        if socket.table["hand"]["entry_open"]:
            assert await socket.send("ready") is None
        else:
            move = COMPUTERS[BASELINE](msgspec.convert(socket.table["hand"]["view"], View))
            refusal = await socket.send("move", move=msgspec.to_builtins(move) | {"by": "player"})
            assert refusal in (None, "stale")  # A declared hand discards by itself.


async def all_play(sockets, is_done):
    await asyncio.gather(*(play(socket, is_done) for socket in sockets))


def in_second_hand(table):
    return table["match"]["played"] == 1 and table["hand"]["view"]["phase"] == "turn"


async def carry(motion, sockets):
    assert await sockets[0].send(motion) is None
    for socket in sockets[1:]:
        vote = await socket.until(lambda table: table["match"]["vote"])
        assert await socket.send("vote", number=vote["number"], agree=True) is None


@pytest.mark.drawn_seats
async def test_the_evenings_sheet_is_the_sum_of_its_records(sandbox, redis_url, speed, monkeypatch, caplog):
    for name in ("VOTE_SECONDS", "PAUSE_SECONDS"):
        monkeypatch.setattr(f"service.games.zhuoji.consent.{name}", NEVER)
    people = [sandbox.person(name) for name in NAMES]
    group, parties = (
        sandbox.group("亲友圈", people, admins=people[:1]),
        [people[n : n + 4] for n in (0, 4, 8)],
    )

    async def connect(service):
        return [
            [await service.connect(person, table) for person in party]
            for party, table in zip(parties, tables, strict=True)
        ]

    async with worker(sandbox, redis_url, speed) as service:
        await service.set_timers(group, lobby=NEVER, ready=NEVER, turn=NEVER, claim=NEVER)
        room = await service.room_id(group)
        path, tokens = f"/api/rooms/{room}", {person: await service.sign_in(person) for person in people}
        admin, tables = tokens[people[0]], []
        for number, ((name, rules, terms), (host, *guests)) in enumerate(zip(WAYS, parties, strict=True), 1):
            way = {"number": 0, "name": name, "game": "zhuoji", "rules": rules, "terms": terms}
            assert (await service.post(f"{path}/ways", admin, json=way))[0] == 200
            _, opened = await service.post(
                f"{path}/tables", tokens[host], json={"game": "zhuoji", "way": number}
            )
            tables.append(opened["table"])
            for guest in guests:
                listed = (await get(service, tokens[guest], f"{path}/hall"))["tables"][-1]
                _, sat = await service.post(
                    f"{path}/tables/{listed['id']}", tokens[guest], json={"sit": listed["prompt"]}
                )
                assert sat["outcome"] == "seated"

        first, second, third = await connect(service)
        await all_play(first + second + third, in_second_hand)
        await carry("pause", first)
        await carry("close", third)
        hall = (await get(service, admin, f"{path}/hall"))["tables"]
        assert [(table["number"], table["way"], table["hand"], table["paused"]) for table in hall] == [
            (1, "Plain", 2, True),
            (2, "Lively", 2, False),
            (3, "Local", 2, False),
        ]
        tiles = first[-1].table["hand"]["view"]

    async with worker(sandbox, redis_url, speed) as service:
        first, second, third = await connect(service)
        assert first[-1].table["match"]["pause"] and first[-1].table["hand"]["view"] == tiles
        for socket in first:
            assert await socket.send("resume") is None
        await all_play(first + second + third, lambda table: table["hand"] is None)
        ends = [sockets[0].table for sockets in (first, second, third)]
        assert [(end["closed_reason"], end["match"]["played"]) for end in ends] == [
            (None, 4),
            (None, 4),
            ("vote", 2),
        ]

        net, hands, keys = Counter(), Counter(), await service.keyring.trusted()
        for end, (_, rules, terms) in zip(ends, WAYS, strict=True):
            for ordinal, link in enumerate(end["match"]["scorecard"]["links"], 1):
                record = (await service.get(f"/r/{link}.jsonl")).data
                verdict = verify(record, keys)
                assert verdict.valid and verdict.seats_drawn == (ordinal == 1)
                assert verdict.opened.rules.items() >= (rules | {"stake": terms["stake"]}).items()
                for line in map(json.loads, record.splitlines()):
                    if line["type"] == "name":
                        net[line["name"]] += verdict.net[line["seat"]]
                        hands[line["name"]] += 1

        (sheet,) = (await get(service, admin, f"{path}/sheet?period=all"))["games"]
        assert {row["name"]: (row["hands"], row["net"]) for row in sheet["rows"]} == {
            name: (hands[name], net[name]) for name in NAMES
        }
        assert (sheet["hands"], sheet["house"], sum(net.values())) == (10, 0, 0) and any(net.values())
        for row in sheet["rows"]:
            luck = await get(service, admin, f"{path}/luck?period=all&person={row['person']}")
            between_people = [each["received"] - each["paid"] for each in luck["balances"] if each["other"]]
            assert sum(between_people) == row["net"]
        assert all(8 < each["readings"][0]["got"] <= 13 for each in luck["people"])
        sandbox.say(people[0], group, "/sheet all")
        in_chat = await sandbox.until(lambda: group.find(f"Ann  {signed(net['Ann'])} · 4 hands"), 30)
        assert all(f"{name}  {signed(net[name])} · {hands[name]} hands" in in_chat.text for name in NAMES)
        for number in (1, 2, 3):
            await sandbox.until(lambda n=number: group.find(f"Table {n}", button="Rematch"), 30)

        assert not any(member.held for member in (await balanced_books(service.store.redis, room)).values())
        assert (await audit(service.store.redis)).differences == []
    assert not sandbox.failures
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
