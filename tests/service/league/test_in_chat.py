"""The league through the real bot, the sandbox and the web."""

import json
from itertools import cycle

from replays.texts import signed
from service.league.schedule import due_key
from service.league.state import edit_league
from service.privacy import erasure
from service.rooms import wallets
from service.store.answer import done
from service.texts import Texts
from tests.service.league.playing import turn
from tests.service.operations.playing import play_round


async def after(sandbox, chat, person, message, label):
    """The message that a tap brings."""
    last = chat.messages[-1]
    await sandbox.tap(person, message, label)
    return await sandbox.until(lambda: chat.find(after=last))


async def winnings(service, person, chat):
    member = await service.member(person, chat)
    entries = await wallets.entries(service.store.redis, await service.room_id(chat), member.person)
    return sum(entry.chips for entry in entries if entry.kind == "hand")


async def play(service, sandbox, chat, *players):
    await play_round(service, sandbox, chat, *players)
    await sandbox.until(lambda: chat.find("round 2"))


async def get(service, token, path):
    response = await service.get(path, headers={"Authorization": f"Bearer {token}"})
    return response.status, json.loads(response.data)


async def test_top_shows_the_week_then_all_time_and_tells_a_tapper_their_place(
    service, sandbox, group, alice, ben
):
    marked = sandbox.person("<b>&amp;")
    sandbox.join(marked, group)
    await play(service, sandbox, group, alice, marked)
    week = await sandbox.ask(alice, group, "/top")
    assert "This week" in week.text
    assert f"<b>&amp;  {signed(await winnings(service, marked, group))}" in week.text
    assert signed(await winnings(service, alice, group)) in await sandbox.tap(alice, week, "My place")
    assert await sandbox.tap(ben, week, "My place") == "Play a hand to get a place."
    await turn(sandbox, ben, week, "All time", "This week")
    assert "All time" in week.text
    assert not sandbox.failures


async def test_tasks_are_shown_when_asked_and_whole_in_a_toast(service, sandbox, group, alice, mei, haru):
    message = await sandbox.ask(alice, group, "/tasks")
    assert "Alice: today’s tasks" in message.text and "+200 at level 2" in message.text
    for person, level in ((alice, "Level 1"), (mei, "1 级"), (haru, "レベル1")):
        *tasks, last = (await sandbox.tap(person, message, "My tasks")).splitlines()
        assert (len(tasks), last) == (3, level)
    assert group.bot_messages == [message]


async def test_a_named_event_is_announced_and_ended_in_its_own_topic(service, sandbox, forum, alice):
    panel = await sandbox.ask(alice, forum, "/event <Tea> {Cup}", topic="Dice")
    opening = panel.button("🎲1 h").callback_data
    await turn(sandbox, alice, panel, "🎲1 h", "End it now")
    begun = await sandbox.until(lambda: forum.find(after=panel))
    assert "<Tea> {Cup} has begun" in begun.text
    assert "already on" in await sandbox.tap(alice, panel, data=opening)
    assert "<Tea> {Cup}" in (await sandbox.ask(alice, forum, "/top")).text

    elsewhere = await sandbox.ask(alice, forum, "/event", topic="Mahjong")
    await turn(sandbox, alice, elsewhere, "End it now", "Yes")
    await turn(sandbox, alice, elsewhere, "Yes", "🎲1 h")
    assert "Open an event" in elsewhere.text
    ended = await sandbox.until(lambda: forum.find(after=elsewhere))
    assert "<Tea> {Cup} is over" in ended.text
    assert begun.topic == ended.topic == forum.topics["Dice"]
    assert not sandbox.failures


async def test_the_owner_of_a_private_room_runs_it_in_their_language(service, sandbox, haru):
    chat = sandbox.private(haru)
    panel = await sandbox.ask(haru, chat, "/event")
    assert "麻雀杯 開幕" in (await after(sandbox, chat, haru, panel, "🀄1日")).text
    await turn(sandbox, haru, panel, "新シーズン", "リセット")
    assert "シーズン2の開幕" in (await after(sandbox, chat, haru, panel, "リセット")).text


async def test_one_message_leads_through_settings_events_and_bars_and_shows_each_change(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(ben, group, "/wallet")
    panel = await sandbox.ask(alice, group, "/event Friday Cup")
    await turn(sandbox, alice, panel, "Keep mahjong", "Allow mahjong")
    assert "Friday Cup" in panel.text and "For events only: Catch-the-chicken mahjong" in panel.text
    await turn(sandbox, alice, panel, "New season", "Yes")
    await turn(sandbox, alice, panel, "Back", "Bars")
    await turn(sandbox, alice, panel, "Bars", "Ben")
    await turn(sandbox, alice, panel, "Ben", "Leave out")
    await turn(sandbox, alice, panel, "Leave out", "Put back")
    await turn(sandbox, alice, panel, "Back", "🙈Ben")
    await turn(sandbox, alice, panel, "Back", "Settings")
    assert "Season 1" in panel.text and "Barred: 1" in panel.text
    await turn(sandbox, alice, panel, "Settings", "Timers")
    assert group.bot_messages[-1] is panel


async def test_the_event_page_says_when_no_game_is_open(service, sandbox, group, alice):
    for game in ("chinchiro", "zhuoji"):
        await sandbox.ask(alice, group, f"/settings open.{game} off")
    assert "Both games are switched off" in (await sandbox.ask(alice, group, "/event")).text


async def test_every_admin_button_refuses_others_and_an_admin_who_was_demoted(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(ben, group, "/wallet")
    assert "Only a group admin" in (await sandbox.ask(ben, group, "/event")).text
    panel = await sandbox.ask(alice, group, "/event")
    buttons = panel.buttons
    await turn(sandbox, alice, panel, "New season", "Yes")
    sandbox.fail("getChatMember", "502")
    assert "won’t tell me" in await sandbox.tap(alice, panel, "Yes")
    card = await sandbox.ask(alice, group, "/bar ＢＥＮ")
    group.admins.clear()
    for person, button in zip(cycle([alice, ben]), buttons + panel.buttons + card.buttons):
        assert await sandbox.tap(person, card, data=button.callback_data) == "Only a group admin can do that."


async def test_old_or_made_up_buttons_and_long_names_change_nothing(service, sandbox, group, alice):
    first = await sandbox.ask(alice, group, "/event One")
    await sandbox.ask(alice, group, "/event Two")
    assert "out of date" in await sandbox.tap(alice, first, "🎲1 h")
    for data in ("league season 2 1", "league open", "league reserve poker 1", "bars", "bars x tables 1"):
        assert "out of date" in await sandbox.tap(alice, first, data=f"/{data}")
    assert "up to 32 characters" in (await sandbox.ask(alice, group, "/event " + "x" * 33)).text
    assert group.find("has begun") is None and group.find("is over") is None


async def test_a_bar_by_reply_is_explained_and_lifted_from_the_list(service, sandbox, group, alice, ben):
    await sandbox.ask(ben, group, "/wallet")
    sandbox.say(alice, group, "/bar", reply_to=sandbox.say(ben, group, "hello"))
    card = await sandbox.until(lambda: group.find("👤 Ben"))
    assert "Ben is barred" in await sandbox.tap(alice, card, "Bar from the tables")
    assert "An admin has barred you" in (await sandbox.ask(ben, group, "/chinchiro")).text

    assert "not by @username" in (await sandbox.ask(alice, group, "/unbar @bens_username")).text
    card = await sandbox.ask(alice, group, "/unbar")
    await turn(sandbox, alice, card, "🚫Ben", "Let back")
    assert await sandbox.tap(alice, card, "Let back") == "Ben may play again."
    assert "round 1" in (await sandbox.ask(ben, group, "/chinchiro")).text


async def test_somebody_barred_who_comes_back_from_an_erasure_can_be_let_back(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(ben, group, "/wallet")
    await sandbox.tap(alice, await sandbox.ask(alice, group, "/bar ben"), "Bar from the tables")
    await erasure.erase_again(service.worker.table_store, [(await service.member(ben, group)).person])
    assert "An admin has barred you" in (await sandbox.ask(ben, group, "/chinchiro")).text
    listed = await sandbox.ask(alice, group, "/bar")
    assert "✅ Let back all who erased their data (1)" in listed.labels

    sandbox.say(alice, group, "/bar", reply_to=sandbox.say(ben, group, "sorry"))
    card = await sandbox.until(lambda: group.find("Barred from the tables", after=listed))
    assert await sandbox.tap(alice, card, "Let back") == "Ben may play again."


async def test_the_mini_app_gets_tasks_and_rankings_of_ones_own_rooms_only(
    service, sandbox, group, alice, ben
):
    await play(service, sandbox, group, alice)
    room, token = f"/api/rooms/{await service.room_id(group)}", await service.sign_in(alice)
    _, tasks = await get(service, token, f"{room}/tasks")
    assert len({Texts("ja")(task["text"], goal=task["goal"]) for task in tasks["tasks"]}) == 3
    assert tasks["level"] == {"number": 1, "progress": 1, "goal": 25, "gift": {"level": 2, "chips": 200}}
    _, top = await get(service, token, f"{room}/top?period=season")
    own = {"place": 1, "name": "Alice", "chips": await winnings(service, alice, group), "you": True}
    own["medal"] = own["chips"] > 0
    assert top["boards"] == [{"board": "people", "text": "top.people", "rows": [own], "you": own}]

    assert (await get(service, token, f"{room}/top?period=year"))[0] == 400
    for route in ("tasks", "top"):
        assert (await get(service, await service.sign_in(ben), f"{room}/{route}"))[0] == 404
        assert (await service.get(f"{room}/{route}")).status == 401


async def test_the_worker_announces_the_winners_when_time_is_up(service, sandbox, group, alice):
    panel = await sandbox.ask(alice, group, "/event")
    await after(sandbox, group, alice, panel, "🎲1 h")
    await sandbox.until(lambda: "is on" in panel.text)
    await play(service, sandbox, group, alice)

    def hurry(transaction):
        event = edit_league(transaction).event
        event.ends = transaction.now + 50
        transaction.write("ZADD", due_key(transaction.room), event.ends, transaction.room)
        return done()

    await service.store.transact(await service.room_id(group), hurry)
    ended = await sandbox.until(lambda: group.find("Chinchiro Cup is over"))
    won = await winnings(service, alice, group)
    assert (f"🥇 Alice  {signed(won)}" if won > 0 else "Nobody finished ahead") in ended.text
    await sandbox.until(lambda: "Open an event" in panel.text)


async def test_a_zone_set_as_an_offset_is_named_so_and_not_with_the_databases_opposite_sign(
    sandbox, service, group, alice
):
    await sandbox.ask(alice, group, "/settings zone UTC+8")
    await sandbox.ask(alice, group, "/daily")
    assert "(UTC+8)" in (await sandbox.ask(alice, group, "/daily")).text
    assert "(UTC+8)" in (await sandbox.ask(alice, group, "/tasks")).text
