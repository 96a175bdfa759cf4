"""A socket that asks for plays can put together the very table that it would have been sent."""

import random
from contextlib import nullcontext

import msgspec
import pytest
from aiohttp import WSCloseCode

from service.games.zhuoji import plays
from service.rooms.room import load_room
from service.telegram.outbox import Outbox
from service.web import sessions, table_feed
from service.web.table_feed import TableFeed
from tests import commands
from tests.harness import PATIENCE, TableSocket, set_chips
from tests.service.tables.floor import best_index


class Viewer(TableSocket):
    @classmethod
    async def at(cls, service, floor, person, *, plays=True):
        viewer = cls(await service.http.ws_connect(f"{service.origin}/api/socket"))
        viewer.floor, viewer.person, viewer.kinds = floor, person, []
        token = sessions.issue(service.store, service.keyring, person, None)
        await viewer.socket.send_json({"type": "hello", "token": token, "table": floor.table, "plays": plays})
        await viewer.receive()
        return viewer

    async def keeps_up(self):
        """One message must bring a change, and without a change none may have come."""
        view = msgspec.json.decode(msgspec.json.encode(await self.floor.view(self.person)))
        if self.table | {"now": 0} != view:
            self.kinds.append((await self.receive())["type"])
        assert self.table | {"now": 0} == view
        await self.socket.send_json({})  # Refused at once, but after all that was sent before.
        assert (await self.receive())["type"] == "answer"


@pytest.fixture
def speed():
    return 1


@pytest.fixture
async def options(floor, monkeypatch):
    """Only the test commits: the service has no chats to deliver to, and no deadline that is near."""
    # A lease that is merely set lapses in seconds, and a delivered prompt would then start a clock.
    monkeypatch.setattr(Outbox, "sending", lambda _: nullcontext())
    floor.now *= 2
    return {}


@pytest.fixture
async def four(floor):
    return [await floor.person(name) for name in ("East", "South", "West", "North")]


@pytest.fixture
def one_worker(service, floor):
    """The floor's commits become the service's own."""
    floor.table_store, floor.store = service.worker.table_store, service.store
    object.__setattr__(service.store.pace, "now", lambda: floor.now)


async def step(floor, people, chance):
    """Somebody moves, now and then badly or late, or else time passes."""
    for person in people:
        view = await floor.view(person)
        if view.hand.entry_open and not view.match.seats[view.match.seat].ready:
            return await floor.do(person, commands.Ready())
        if (moves := view.hand.view.moves) and chance.random() < 0.97:
            floor.now += chance.choices([10, 21_000], [30, 1])[0]
            index = chance.choices([best_index(view.hand.view, moves), len(moves) - 1], [5, 1])[0]
            return await floor.do(person, commands.Choose(index))
    return await floor.wait()


async def follow(floor, people, viewers, hands=1):
    """Returns the number of commits."""
    chance, commits = random.Random(1), 0
    while (await floor.stored()).match.played < hands:
        await step(floor, people, chance)
        commits += 1
        for viewer in viewers:
            await viewer.keeps_up()
    return commits


@pytest.mark.usefixtures("one_worker")
@pytest.mark.parametrize("sitters", [4, 2])
async def test_plays_add_up_to_the_table_and_need_no_read(service, floor, four, sitters, monkeypatch):
    await floor.match(*four[:sitters], hands=4)
    spectator = await floor.person("Spectator")
    await floor.do(spectator, commands.Attend(True))
    viewers = [await Viewer.at(service, floor, person) for person in (*four[:sitters], spectator)]
    reads, look = [], TableFeed._look
    monkeypatch.setattr(TableFeed, "_look", lambda *arguments: reads.append(1) or look(*arguments))

    commits = await follow(floor, four[:sitters], viewers, hands=2)
    assert len(reads) < commits / 2
    assert all(viewer.kinds.count("play") > viewer.kinds.count("table") for viewer in viewers)


async def test_another_workers_commits_arrive_as_plays_too(service, floor, four):
    await floor.match(*four)
    viewer = await Viewer.at(service, floor, four[0])
    for person in four:
        await floor.do(person, commands.Ready())
    await viewer.until(lambda table: not table["hand"]["entry_open"])
    await viewer.send("never_pong", on=False)
    await floor.wait()
    await viewer.keeps_up()
    await floor.wait()
    await viewer.keeps_up()
    assert "play" in viewer.kinds


@pytest.mark.usefixtures("one_worker")
async def test_a_socket_that_did_not_ask_for_plays_gets_whole_tables(service, floor, four):
    await floor.match(*four)
    modern = await Viewer.at(service, floor, four[0])
    plain = await Viewer.at(service, floor, four[1], plays=False)
    await follow(floor, four, [modern, plain])
    assert set(plain.kinds) == {"table"}
    assert "play" in modern.kinds


@pytest.mark.usefixtures("one_worker")
@pytest.mark.parametrize("is_heard", [True, False])
async def test_a_change_of_wallet_in_mid_hand_is_shown(service, floor, four, is_heard, monkeypatch):
    await floor.match(*four)
    viewer = await Viewer.at(service, floor, four[0])
    for person in four:
        await floor.do(person, commands.Ready())
        await viewer.keeps_up()
    with monkeypatch.context() as patch:
        if not is_heard:
            patch.setattr(service.store, "watchers", [])
        await set_chips(service.store, floor.room, four[0], 12_345)
    if not is_heard:
        await step(floor, four, random.Random(1))
    await viewer.keeps_up()
    assert sum(viewer.table["wallet"].values()) == 12_345


@pytest.mark.usefixtures("one_worker")
async def test_a_seat_handed_to_the_computer_in_mid_hand_is_shown(service, floor, four):
    await floor.match(*four)
    for person in four:
        await floor.do(person, commands.Ready())
    viewer = await Viewer.at(service, floor, four[0])
    await floor.wait()
    await viewer.keeps_up()
    await floor.do(four[1], commands.Auto(True))
    await viewer.keeps_up()
    assert viewer.table["match"]["seats"][1]["auto"]


@pytest.mark.usefixtures("one_worker")
async def test_a_view_that_cannot_be_built_closes_the_socket_and_leaves_the_move_alone(
    service, floor, four, monkeypatch
):
    await floor.match(*four)
    for person in four:
        await floor.do(person, commands.Ready())
    viewer, reported = await Viewer.at(service, floor, four[0]), []
    await floor.wait()
    await viewer.keeps_up()
    monkeypatch.setattr(plays, "ViewBuilder", None)
    monkeypatch.setattr(table_feed, "report", lambda _what, error: reported.append(type(error)))
    await floor.wait()
    await floor.wait()
    assert (await viewer.socket.receive(PATIENCE)).data == WSCloseCode.TRY_AGAIN_LATER
    assert reported[0] is TypeError


@pytest.mark.usefixtures("one_worker")
async def test_play_at_another_table_of_the_room_costs_this_one_nothing(service, floor, four, monkeypatch):
    async def dealt(person):
        await floor.match(person)
        await floor.do(person, commands.Ready())
        return floor.table

    busy, quiet = await dealt(four[0]), await dealt(four[1])
    viewer = await Viewer.at(service, floor, four[1])
    await floor.wait()
    await viewer.keeps_up()
    reads, look = [], TableFeed._look
    monkeypatch.setattr(TableFeed, "_look", lambda *arguments: reads.append(1) or look(*arguments))

    floor.table = busy
    await floor.wait()
    house = (await floor.store.read(floor.room, load_room)).house
    await floor.open("chinchiro", four[2])
    await floor.do(four[2], commands.BetAndRoll(10))
    while (await floor.stored()).number == 1:
        await floor.wait()
    await set_chips(floor.store, floor.room, four[2], 1)
    assert (await floor.store.read(floor.room, load_room)).house != house
    floor.table = quiet
    await viewer.keeps_up()
    assert not reads
