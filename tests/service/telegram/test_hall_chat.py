"""The hall, a pause and a vote by typed commands and buttons alone."""

import pytest

from service.rooms.club import read_club
from tests.servers import eventually


@pytest.fixture
def speed():
    return 30


@pytest.fixture(autouse=True)
def patient_votes(monkeypatch):
    for name in ("VOTE_SECONDS", "PAUSE_SECONDS"):
        monkeypatch.setattr(f"service.games.zhuoji.consent.{name}", 9000)


async def test_a_group_has_several_lobbies_and_commands_know_which_is_meant(
    service, sandbox, group, alice, ben, mei, haru
):
    await service.set_timers(group, lobby=9000)
    ways = await sandbox.ask(ben, group, "/ways")
    assert "Only a group admin" in await sandbox.tap(ben, ways, "Three seats")
    await sandbox.tap(alice, ways, "Three seats")
    await sandbox.until(lambda: "🗑️ Three seats" in ways.labels)
    assert "<b>&" in (await sandbox.ask(alice, group, "/ways save <b>&")).text

    first = await sandbox.ask(ben, group, "/mahjong")
    await sandbox.tap(mei, first, "New table")
    await sandbox.until(lambda: group.find("Table 2"))
    third = await sandbox.ask(haru, group, "/mahjong ＴＨＲＥＥ seats")
    assert "Table 3" in third.text and "✓Three seats" in third.labels
    assert "Three seats, <b>&" in (await sandbox.ask(alice, group, "/mahjong tree")).text
    assert "table 1" in await sandbox.tap(ben, third, "Sit down")

    tables = await sandbox.ask(alice, group, "/tables")
    assert "Table 3 · Three seats · 2 more wanted" in tables.text and "小梅" in tables.text
    assert "tables 1, 2, 3" in (await sandbox.ask(alice, group, "/close")).text
    assert "Table 7 isn’t open" in (await sandbox.ask(alice, group, "/close 7")).text
    sandbox.say(alice, group, "/close ２号桌")
    assert "Table 1" in (await sandbox.ask(ben, group, "/leave")).text
    await sandbox.tap(alice, tables, "Refresh")
    await sandbox.until(lambda: "Table 1" not in tables.text)
    assert [label for label in tables.labels if "Table" in label] == ["🪑 Table 3"]

    await sandbox.tap(alice, tables, "Table 3")
    await sandbox.until(lambda: group.find("Table 3", button="Sit down", after=tables))
    assert not sandbox.failures


async def test_friends_pause_vote_and_come_back_by_buttons(service, sandbox, group, alice, ben):
    await service.set_timers(group, lobby=9000, ready=9000, turn=9000, claim=9000)
    for person in (alice, ben):
        await sandbox.ask(person, sandbox.private(person), "/start")
    bens = sandbox.private(ben)
    lobby = await sandbox.ask(alice, group, "/mahjong")
    await sandbox.tap(ben, lobby, "Sit down")
    await sandbox.tap(alice, lobby, "Start with computers")
    hand = await sandbox.until(lambda: group.find(button="Ready"))
    for person in (alice, ben):
        await sandbox.tap(person, hand, "Ready")

    sandbox.say(alice, group, "/pause")
    asked = await sandbox.until(lambda: bens.find("asks for a pause", button="Agree"))
    assert "Table 1" in asked.text
    await sandbox.tap(ben, asked, "Agree")
    pause = await sandbox.until(lambda: group.find("Paused", button="I’m back"))
    sandbox.say(ben, bens, "/resume")
    await sandbox.until(lambda: "Waiting for Alice." in pause.text)
    await sandbox.tap(alice, pause, "I’m back")

    await sandbox.tap(alice, await sandbox.until(lambda: group.find(button="End match")), "End match")
    vote = await sandbox.until(lambda: group.find("Alice asks to end the match", button="No"))
    await sandbox.tap(ben, vote, "✋ No")
    await sandbox.until(lambda: group.find("Table 1 · Ben said no to ending the match"))

    sandbox.say(ben, bens, "/leave")
    hand = await sandbox.until(lambda: group.find(button="Come back"))
    assert "Welcome back" in await sandbox.tap(ben, hand, "Come back")
    assert not sandbox.failures


async def test_keeping_two_apart_is_never_said_in_the_group_and_goes_with_erasure(
    service, sandbox, group, alice, ben, mei
):
    await service.set_timers(group, lobby=9000)
    lobby = await sandbox.ask(ben, group, "/mahjong")
    await sandbox.ask(mei, group, "/tables")
    link = (await sandbox.ask(alice, group, "/apart")).buttons[0].url
    sandbox.start(ben, link)
    await sandbox.until(lambda: sandbox.private(ben).find("Only a group admin"))

    said = [message.text for message in group.bot_messages]
    sandbox.start(alice, link)
    page = await sandbox.until(lambda: sandbox.private(alice).find("Keep apart"))
    await sandbox.tap(alice, page, "Ben")
    await sandbox.until(lambda: "Who shouldn’t sit with Ben" in page.text)
    await sandbox.tap(alice, page, "小梅")
    await sandbox.until(lambda: any("×" in label for label in page.labels))
    refusal = await sandbox.tap(mei, lobby, "Sit down")
    assert "这桌暂时坐不了" in refusal and "Ben" not in refusal
    assert [message.text for message in group.bot_messages] == said

    room = await service.room_id(group)
    privacy = await sandbox.ask(ben, sandbox.private(ben), "/privacy")
    await sandbox.tap(ben, privacy, "Erase")
    confirmation = await sandbox.until(lambda: sandbox.private(ben).find(button="Yes"))
    await sandbox.tap(ben, confirmation, "Yes")
    await eventually(
        lambda: service.store.read(room, lambda each: not read_club(each).apart), "the pair to go"
    )
