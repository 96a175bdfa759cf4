"""`/sheet` and `/history` in the chat, and their routes."""

import csv
import json

import pytest

from service.history import favourites, feeding
from service.history.sheet_files import sheet_drawing
from service.history.sheets import PeriodView, Sheet, SheetPart, SheetRow
from service.privacy.erasure import erase_again
from service.rooms import presence
from service.rooms.index_job import Index
from service.store.answer import done
from service.telegram.sheet_buttons import Page, page_in
from tests.service.history import past
from tests.service.history.playing import founded, known, shelve
from tests.service.league.playing import turn

DICE, MAHJONG = "chinchiro-friends", ["zhuoji-kong-bloom", "zhuoji-declared"]


@pytest.fixture
async def evening(service, group, alice, ben, mei):
    """Alice, Ben and 小梅 at mahjong with a computer, and Ben and Alice at dice, all a moment ago."""
    room, now = await founded(service, group, alice), service.store.pace.now()
    people = [await known(service, each) for each in (alice, ben, mei)]
    hands = past.match(room, people, now - 3, MAHJONG, gap=1) + past.match(room, people[1::-1], now, [DICE])
    await past.enter(service.store, room, people, hands)
    for person in people:
        await feeding.feed(service.store.redis, Index(room, person.id))
    return hands


async def api(service, person, path, status=200):
    response = await service.get(path, headers={"Authorization": f"Bearer {await service.sign_in(person)}"})
    assert response.status == status, response.data
    return json.loads(response.data)


def signed(chips):
    return f"{chips:+,}".replace("-", "−")


async def test_the_sheet_leads_down_to_each_hand_and_comes_as_a_picture_and_a_csv(
    sandbox, group, alice, ben, evening
):
    nets = [sum(pair) for pair in zip(*(hand.log.hand.net for hand in evening[:2]), strict=True)]
    page = await sandbox.ask(alice, group, "/sheet")
    for name, net in zip(("Alice", "Ben", "小梅"), nets, strict=False):
        assert f"{name}  {signed(net)} · 2 hands" in page.text
    assert f"House and computers  {signed(nets[3])}" in page.text and "All games together · 3" in page.text

    await sandbox.tap(ben, page, "CSV")
    file = await sandbox.until(lambda: next((m.document for m in group.bot_messages if m.document), None))
    _, *rows = csv.reader(file.data.decode("utf-8-sig").splitlines())
    assert len(rows) == 7 and sum(int(row[-1]) for row in rows) == 0
    assert "csv" in (await sandbox.ask(alice, group, "/sheet 今晚麻将表格")).document.name
    await sandbox.tap(ben, page, "Picture")
    await sandbox.until(
        lambda: any(m.document and m.document.data[1:4] == b"PNG" for m in group.bot_messages), timeout=120
    )

    await turn(sandbox, ben, page, "Matches", "2")
    await sandbox.tap(ben, page, "2")
    await sandbox.until(lambda: "Big winner" in page.text)
    assert [link[-32:] for link in page.links] == [hand.hand_info.link() for hand in evening[:2]]
    assert "Chinchiro" not in (await sandbox.ask(alice, group, "/sheet week mahjong")).text
    assert "Try tonight" in (await sandbox.ask(alice, group, "/sheet soonish")).text


async def test_history_names_opponents_and_takes_a_name_and_a_date(sandbox, group, alice, ben, evening):
    page = await sandbox.ask(alice, group, "/history")
    assert all(
        words in page.text for words in ("Chinchiro · 1 hand", "mahjong · 2 hands", "小梅", "Computer 4")
    )
    assert "somebody else’s" in await sandbox.tap(ben, page, "Figures")
    await turn(sandbox, alice, page, "Figures", "Matches")
    assert "小梅: 2 hands" in page.text
    shared = await sandbox.ask(alice, group, "/history 本月 小梅")
    assert "Alice × 小梅" in shared.text and "mahjong" in shared.text and "Chinchiro" not in shared.text
    assert "No hands" in (await sandbox.ask(alice, group, "/history BEN 2020")).text
    assert "neither a period" in (await sandbox.ask(alice, group, "/history Zed")).text


async def test_history_takes_no_part_of_a_period_for_a_short_name(service, sandbox, group, alice):
    room = await founded(service, group, alice)
    people = [await known(service, each) for each in (alice, sandbox.person("S"))]
    await past.enter(service.store, room, people, past.match(room, people, service.store.pace.now(), [DICE]))
    for words, is_meant in (("7 days", False), ("last 7 days @s", True), ("本月s", True)):
        assert ("Alice × S" in (await sandbox.ask(alice, group, f"/history {words}")).text) == is_meant


async def test_a_button_shows_no_room_but_the_tappers_own(
    service, sandbox, group, forum, alice, haru, evening
):
    data = Page("s", await service.room_id(group), None, "all").button("").data
    for person, chat in ((alice, forum), (haru, sandbox.private(haru))):
        page = await sandbox.ask(person, chat, "/sheet")
        assert await sandbox.tap(person, page, data=data)
        assert "Ben" not in page.text
    own = await sandbox.ask(alice, sandbox.private(alice), "/sheet")
    await sandbox.tap(alice, own, group.title)
    await sandbox.until(lambda: "Ben" in own.text)


async def test_a_sheet_of_a_crowd_names_everybody(service, sandbox, group, alice):
    room, now = await founded(service, group, alice), service.store.pace.now()
    people = [await known(service, sandbox.person(f"<{number:03}> {'名' * 25}")) for number in range(120)]
    hands = [past.match(room, people[at : at + 4], now, MAHJONG[:1])[0] for at in range(0, len(people), 4)]
    await past.enter(service.store, room, people, hands)
    sandbox.say(alice, group, "/sheet")
    await sandbox.until(lambda: group.find(button="CSV"))
    text = "\n".join(message.text for message in group.bot_messages)
    assert len(group.bot_messages) == 2 and all(text.count(person.name) == 1 for person in people)


def test_a_picture_of_a_crowd_still_sums_to_zero():
    rows = [SheetRow(number + 1, str(number), f"P{number}", 1, 100 - number, False) for number in range(45)]
    part = SheetPart("zhuoji", 9, rows, -sum(row.net for row in rows))
    sheet = Sheet("", "Club", PeriodView("all", "All", None, None), "UTC", "", ["zhuoji"], [part], None)
    texts = sheet_drawing(sheet, "en").texts
    assert "5 more players" in texts
    assert sum(int(text.replace("−", "-").replace(",", "")) for text in texts if text[:1] in ("+", "−")) == 0


def test_the_longest_button_fits():
    page = Page("h", "f" * 12, "zhuoji", "2026-12-01~2026-12-15", 65535, 65535, "f" * 12)
    data = page.button("").data
    assert len(data) <= 64 and page_in(data.partition(" ")[2]) == page


async def test_the_routes_give_the_sheet_its_files_and_its_matches_to_members_only(
    service, group, alice, ben, haru, evening
):
    room = await service.room_id(group)
    base, token = f"/api/rooms/{room}", await service.sign_in(alice)
    sheet = await api(service, alice, f"{base}/sheet?period=今晚&language=ja")
    assert (sheet["period"]["title"][:2], sheet["total"]["hands"]) == ("今夜", 3)
    _, files = await service.post(f"{base}/sheet/export?game=zhuoji", token)
    assert (await service.get(files["csv"]["path"])).data.decode().count("mahjong") == 4
    assert (await service.get(files["csv"]["path"].replace("/sheet/", "/ledger/"))).status == 403

    mei = next(row["person"] for row in sheet["total"]["rows"] if row["name"] == "小梅")
    (match,) = (await api(service, alice, f"/api/history/matches?person={mei}"))["matches"]
    assert len((await api(service, ben, f"{base}/matches/{match['id']}"))["hands"]) == 2
    for path in ("sheet", "contests", "matches", f"matches/{match['id']}"):
        await api(service, service.sandbox.person("Stranger"), f"{base}/{path}", 404)
        await api(service, haru, f"{base}/{path}")
    for query, status in {"period=soon": 422, "game=go": 400, "person=x": 400, "before=-1": 400}.items():
        await api(service, alice, f"{base}/matches?{query}", status)

    leaver = await known(service, service.sandbox.people[2])
    await service.store.transact(room, lambda t: presence.set_absent(t, leaver.id, True) or done())
    await api(service, service.sandbox.people[2], f"{base}/sheet", 404)
    await api(service, service.sandbox.people[2], f"{base}/matches/{evening[2].hand_info.id}", 404)
    theirs = await api(service, service.sandbox.people[2], f"{base}/matches")
    assert [each["id"] for each in theirs["matches"]] == [match["id"]]


async def test_erasure_takes_the_name_and_the_favourites_and_leaves_the_sum(
    service, group, alice, ben, haru, evening, monkeypatch
):
    monkeypatch.setattr(favourites, "MOST", 1)
    first, second = [(await shelve(service, group, title, {1: ben})).link() for title in MAHJONG]
    room, redis, gone = await service.room_id(group), service.store.redis, await known(service, ben)

    async def star(person, link):
        body = {"link": link, "on": True}
        return (await service.post("/api/history/favourites", await service.sign_in(person), json=body))[1]

    assert await star(ben, first) == await star(ben, first) == {"on": True}
    assert (await star(ben, second))["reason"] == "too_many_favourites"
    assert (await star(haru, first))["reason"] == "not_your_hand"
    assert [hand["link"] for hand in (await api(service, ben, "/api/history/favourites"))["hands"]] == [first]

    before = await api(service, alice, f"/api/rooms/{room}/sheet?period=all")
    await erase_again(service.worker.table_store, [gone.id])
    after = await api(service, alice, f"/api/rooms/{room}/sheet?period=all")
    assert json.dumps(after) == json.dumps(before).replace('"Ben"', "null")
    assert [key async for key in redis.scan_iter(f"*{gone.id}*") if b":ledger:" not in key] == []
    shared = await api(service, alice, f"/api/history/matches?person={gone.id}")
    assert len(shared["matches"]) == 2 and "Ben" not in json.dumps(shared)
