"""A table that outruns its chat."""

import asyncio
import io
import zipfile

import pytest

from replays.verify import verify


async def play_in_the_app(service, chat, person, rounds):
    """Returns the links of the rounds, which are played faster than any chat could show them."""
    client, links = await service.connect(person, await service.table_id(chat)), []
    for _ in range(rounds):
        assert await client.send("bet_and_roll", chips=5) is None
        links.append(client.table["last"]["link"])
    return links


def links_shown(chat):
    """In the order of play. A message leads with its latest round, and lists the earlier ones below."""
    shown = []
    for message in chat.bot_messages:
        links = [link for link in dict.fromkeys(message.links) if "/r/" in link and "t.me" not in link]
        shown += links[1:] + links[:1]
    return [link.rpartition("/")[2] for link in shown]


@pytest.mark.parametrize("quiet", ["off", "on"])
async def test_every_result_is_shown_once_and_in_order_and_questions_come_first(
    service, sandbox, group, alice, ben, quiet
):
    await sandbox.ask(alice, group, f"/settings quiet {quiet}")
    await sandbox.ask(alice, group, "/chinchiro")
    sandbox.fail("editMessageText", "429", seconds=2)
    links = await play_in_the_app(service, group, alice, 40)
    sandbox.say(ben, group, "/wallet")
    live = await sandbox.until(lambda: group.find("round 41", button="Deal"))
    assert links_shown(group) == links
    folded = [message.text for message in group.bot_messages if "Earlier at this table" in message.text]
    assert folded and not any(text.startswith("Earlier") for text in folded)
    assert (await sandbox.until(lambda: group.find("👛"))).id < live.id
    assert len([call for call in sandbox.calls if call.chat_id == group.id]) < 20
    assert len(sandbox.failures) <= 1
    assert any("🎁 Alice +200" in message.text for message in group.bot_messages)


async def test_a_full_table_of_long_names_stays_within_a_messages_limits(service, sandbox):
    players = [sandbox.person(f"{number}" + "🀄" * 31) for number in range(10)]
    chat = sandbox.group("Crowd", players)
    await service.set_timers(chat, betting=600, rolling=600, idle=6000)
    await sandbox.ask(players[0], chat, "/chinchiro")
    sandbox.fail("editMessageText", "429", seconds=2)
    table = await service.table_id(chat)
    clients, links = [await service.connect(player, table, chat) for player in players], []
    for number in range(1, 14):
        for client in clients:
            await client.until(lambda view, number=number: view["hand"]["number"] >= number)
            await client.send("entropy", text="x")
            await client.send("bet", chips=100)
        await clients[0].send("deal")
        for client in clients:
            await client.send("roll")
        await clients[-1].until(lambda view, number=number: view["hand"]["number"] > number)
        links.append(clients[-1].table["last"]["link"])
    await sandbox.until(lambda: chat.find("round 14"))
    assert links_shown(chat) == links
    assert len(sandbox.failures) == 1


@pytest.mark.parametrize("options", [{"public_url": None}])
async def test_records_that_pile_up_come_as_one_archive(service, sandbox, ben):
    chat = sandbox.private(ben)
    await sandbox.ask(ben, chat, "/chinchiro")
    sandbox.fail("editMessageText", "429", seconds=1)
    sandbox.say(ben, chat, "/bet 5")
    await sandbox.until(lambda: sandbox.failures)
    for _ in range(3):
        sandbox.say(ben, chat, "/bet 5")
        sandbox.say(ben, chat, "/roll")
    sent = await sandbox.until(lambda: chat.find("The records of the last 3 hands"))
    with zipfile.ZipFile(io.BytesIO(sent.document.data)) as archive:
        assert [verify(archive.read(name)).valid for name in archive.namelist()] == [True] * 3


async def test_a_groups_settings_can_be_changed_from_a_private_chat_by_admins_only(
    service, sandbox, group, alice, ben
):
    link = (await sandbox.ask(alice, group, "/settings")).button("Faster in private").url
    start = "/start " + link.partition("start=")[2]
    assert "Only a group admin" in (await sandbox.ask(ben, sandbox.private(ben), start)).text
    panel = await sandbox.ask(alice, sandbox.private(alice), start)
    assert "Friday Night" in panel.text
    assert (await sandbox.tap(alice, panel, "Quiet")).startswith("Saved. Quiet")
    assert (await service.room(group)).settings.quiet
    assert not (await service.room(sandbox.private(alice))).settings.quiet


@pytest.mark.parametrize("speed", [1])
async def test_a_button_stays_as_it_is_for_the_second_half_of_a_double_tap(service, sandbox, ben):
    panel = await sandbox.ask(ben, sandbox.private(ben), "/settings")
    await asyncio.sleep(1)  # The chat now has room for an edit.
    tap = sandbox.press(ben, panel, "Quiet")
    await sandbox.until(lambda: panel.history)
    edit = next(call for call in sandbox.calls if call.method == "editMessageText")
    assert edit.at - tap.at >= 0.3


async def test_in_a_busy_group_a_page_of_settings_leads_to_the_private_chat(service, sandbox, group, alice):
    panel = await sandbox.ask(alice, group, "/settings timers")
    data = panel.button("Betting").callback_data
    assert (await sandbox.tap(alice, panel, data=data)).url is None
    for _ in range(9):
        await sandbox.ask(alice, group, "/id")
    sandbox.start(alice, (await sandbox.tap(alice, panel, data=data)).url)
    await sandbox.until(lambda: sandbox.private(alice).find("Friday Night", button="✓ 20 s"))


async def test_many_changes_of_rules_leave_one_message(service, sandbox, ben):
    chat = sandbox.private(ben)
    table = await sandbox.ask(ben, chat, "/chinchiro")
    for most in (100, 500) * 7:
        sandbox.say(ben, chat, f"/settings chinchiro.max_bet {most}")
    await sandbox.until(lambda: "round 15" in table.text)
