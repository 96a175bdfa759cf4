"""A third game goes through the whole service, by a line in each list of games and no other edit."""

import json
import re
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import date
from functools import partial

import pytest

from engine.fairness import pledge
from engine.games import CURRENT
from replays.summary import Summary
from replays.verify import verify
from service.errors import SetupError
from service.games.game import Game
from service.league.careers import Career, SeatResult
from service.league.days import Calendar, Day
from service.operations.audit import audit
from service.operations.backups.file_format import Backup
from service.operations.backups.restore import restore
from service.operations.backups.writing import backup
from service.records import archive
from service.records.links import Links
from service.rooms.room import Room, Settings
from service.store.connection import connect
from service.tables.commands import Pledge, Request, Reveal
from service.telegram.drawing import rules
from service.telegram.drawing.settings import Pages
from service.texts import Texts
from service.wiring import GAMES, open_tables, options_of, rewards_of
from tests import harness
from tests.games import OPTIONS
from tests.servers import RedisServer
from tests.service.history.playing import known
from tests.toy.engine import COIN_1
from tests.toy.service import COIN, REWARDS_1, REWARDS_2, Call, CoinChat, CoinFlow

pytestmark = pytest.mark.usefixtures("coin")
WITH_COIN = (*GAMES, COIN)


@pytest.fixture
def options(coin, monkeypatch):
    monkeypatch.setattr(harness, "working", partial(harness.working, games=WITH_COIN))
    return {}


async def toss(service, sandbox, chat, person, number):
    """Returns the record."""
    table = await sandbox.until(lambda: chat.find(f"Toss {number}", button="Heads"))
    await sandbox.tap(person, table, "Heads")
    link = await sandbox.until(lambda: next((link for link in table.links if "/r/" in link), None))
    return (await service.get(f"{link}.jsonl")).data


async def test_it_gets_pledges_and_reveals_from_the_shared_tables(service, sandbox, group, alice):
    await sandbox.ask(alice, group, "/coin")
    person, tables = await known(service, alice), service.worker.table_store
    table_id = (await service.room(group)).tables[0].id
    opened = await tables.read(table_id, lambda croupier: croupier.hand.opened)
    for command in (Pledge(pledge(opened.commitment, "ab" * 32)), Call("heads"), Reveal("ab" * 32)):
        (await tables.submit(table_id, Request(person, command, opened.hand))).accepted()
    verdict = verify((await archive.sealed(service.store.redis, opened.hand)).record())
    assert (verdict.valid, verdict.revealed) == (True, [0])


async def test_it_is_played_in_the_chat_in_two_versions_verified_listed_audited_and_restored(
    service, sandbox, group, alice, ben, tmp_path
):
    with pytest.MonkeyPatch.context() as before_the_upgrade:
        before_the_upgrade.setitem(CURRENT, "coin", COIN_1)
        await sandbox.tap(alice, await sandbox.ask(alice, group, "/start"), "Coin")
    await sandbox.ask(ben, group, "/chinchiro")
    records = [await toss(service, sandbox, group, alice, number) for number in (1, 2)]

    keys = [key["key"] for key in json.loads((await service.get("/keys.json")).data)["keys"]]
    assert all(verify(record, keys).valid for record in records)
    assert [(json.loads(each.splitlines()[0])["version"], each.count(b'"landed"')) for each in records] == [
        (1, 1),
        (2, 3),
    ]
    for command in ("/history", "/sheet coin"):
        assert re.search("Coin · .*2 hands", (await sandbox.ask(alice, group, command)).text)
    token = await service.sign_in(alice)
    page = await service.get("/api/history?game=coin", headers={"Authorization": f"Bearer {token}"})
    assert [abs(hand["net"]) for hand in json.loads(page.data)["hands"]] == [10, 10]

    await backup(service.store.redis, tmp_path / "backup", 0)
    with RedisServer(tmp_path) as spare, (tmp_path / "backup").open("rb") as file:
        async with AsyncExitStack() as stack:
            redis = await stack.enter_async_context(connect(spare.url))
            restored = await restore(redis, Backup(file, "backup"), partial(open_tables, games=WITH_COIN))
            assert (restored.cancelled, restored.skipped) == (2, [])
            table = (await service.room(group)).tables[0].id
            tables = await open_tables(redis, games=WITH_COIN)
            assert await tables.read(table, lambda croupier: croupier.table.callers) == 2
            for each in (service.store.redis, redis):
                report = await audit(each, rewards_of(WITH_COIN))
                assert (report.differences, report.records) == ([], 2)


async def test_a_game_that_the_services_list_lacks_stops_it_from_starting(redis_url):
    async with connect(redis_url) as redis:
        with pytest.raises(SetupError, match="differ in coin"):
            await open_tables(redis)


async def test_it_has_settings_a_task_and_a_figure_of_its_own(service, sandbox, group, alice):
    for words in ("open.chinchiro off", "open.zhuoji off", "timer.calling 10 min", "coin.stake 25"):
        sandbox.say(alice, group, f"/settings {words}")
    await sandbox.until(lambda: group.find("Coin rules") and group.find("25"))
    assert (await service.room(group)).settings.timers == {"calling": 600}
    await sandbox.ask(alice, group, "/coin")
    for number in (1, 2):
        await toss(service, sandbox, group, alice, number)
    assert "+70" in group.find("Task: Call 2 tosses").text
    assert "Call 2 tosses" in (await sandbox.ask(alice, group, "/tasks")).text
    assert "Task: Call 2 tosses" in (await sandbox.ask(alice, group, "/wallet")).text

    token = await service.sign_in(alice)
    headers = {"Authorization": f"Bearer {token}"}
    (figures,) = json.loads((await service.get("/api/history/figures", headers=headers)).data)["games"]
    assert (figures["game"], figures["hands"], figures["heads_called"]) == ("coin", 2, 2)
    assert figures["net"] == 25 * (figures["won"] - figures["lost"])
    path = f"/api/rooms/{await service.room_id(group)}/export"
    _, export = await service.post(path, token)
    assert b"Task: Call 2 tosses,70," in (await service.get(export["path"])).data
    book = json.loads((await service.get("/api/rules?game=coin&stake=25")).data)
    assert (book["differences"], book["values"]) == ({"stake": 25}, {})
    assert (await audit(service.store.redis, rewards_of(WITH_COIN))).differences == []


def test_with_no_options_it_can_still_be_closed_and_with_no_tasks_it_still_counts():
    CURRENT["coin"] = replace(COIN_1, choices={})  # The fixture takes it off the list.
    games, room, texts = (*GAMES, Game(CoinFlow(), CoinChat)), Room("r", "Club", Settings()), Texts("en")
    options = options_of(games)
    pages, links = Pages(options, room, None, texts), Links("https://oyako.example", "bot", False)
    assert pages.draw("home") == Pages(OPTIONS, room, None, texts).draw("home")
    assert rules.draw(options, room.settings, [], texts, links) == rules.draw(
        OPTIONS, room.settings, [], texts, links
    )
    (switch,) = (button for row in pages.draw("games").keyboard for button in row if "Coin" in button.label)
    options.change(room, *switch.data.split()[1:], None)
    assert room.settings.closed_games == ["coin"]

    career, win = Career("ann"), Summary(10, played=True, won=True)
    hand = SeatResult("r", "t", "coin", Day(date(2027, 1, 18), "UTC", ("coin",)), win)
    earned = [reward for _ in range(25) for reward in career.earn(hand, rewards_of(games))]
    assert earned == [("level", "2", 200)]


def test_new_rewards_hold_from_the_next_day_and_leave_past_days_as_they_were():
    rewards, calendar, hour = (
        rewards_of([replace(COIN, rewards=(REWARDS_1, REWARDS_2))]),
        Calendar(),
        3_600_000,
    )
    calendar.turn_to(hour, "UTC", ("coin",))
    for moment in (2 * hour, 25 * hour):
        calendar.turn_to(moment, "UTC", ("coin",), rewards.newest)
    days = [calendar.day_at(hours * hour) for hours in (1, 2, 25)]
    assert [task.chips for day in days for task in rewards.tasks_for("r", "ann", day)] == [70, 70, 90]
    with pytest.raises(SetupError, match="every version"):
        rewards_of([replace(COIN, rewards=(REWARDS_2,))])
