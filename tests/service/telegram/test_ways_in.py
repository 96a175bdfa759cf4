"""Nobody who belongs at a table is locked out of it, or left to guess which table is meant."""

import pytest


@pytest.fixture
async def table(service, sandbox, group, alice):
    await service.set_timers(group, betting=600, rolling=600, idle=6000, lobby=6000, ready=600, turn=600)
    return await sandbox.ask(alice, group, "/chinchiro")


async def open_on_an_iphone(service, sandbox, person, chat, table):
    """The socket's first message."""
    link = table.button("Open table").url
    _, session = await service.post(
        "/api/session", json={"launch": sandbox.launch(person, chat, link, platform="ios").data}
    )
    async with service.http.ws_connect(f"{service.origin}/api/socket") as socket:
        await socket.send_json({"type": "hello", "token": session["token"], "table": link.partition("=t")[2]})
        return await socket.receive_json()


async def test_a_new_groups_first_link_opens_the_table_for_members_only(service, sandbox, group, table, ben):
    assert (await open_on_an_iphone(service, sandbox, ben, group, table))["type"] == "table"
    stranger = sandbox.person("Stranger")
    denial = await open_on_an_iphone(service, sandbox, stranger, sandbox.private(stranger), table)
    assert denial["refusal"]["reason"] == "not_present"


@pytest.mark.parametrize("way", ["Withdraw", "/app", "/wallet"])
async def test_when_telegram_will_not_say_anything_done_in_the_group_is_a_way_in(
    service, sandbox, group, table, alice, ben, way
):
    sandbox.refuse("getChatMember", "Bad Request: member list is inaccessible", 10)
    await sandbox.tap(ben, table, "10")
    sandbox.leave(ben, group)
    sandbox.join(ben, group, quietly=True)
    await sandbox.ask(alice, group, "/help")
    assert (await open_on_an_iphone(service, sandbox, ben, group, table))["type"] == "denied"
    await (sandbox.ask(ben, group, way) if way.startswith("/") else sandbox.tap(ben, table, way))
    assert (await open_on_an_iphone(service, sandbox, ben, group, table))["type"] == "table"


async def test_a_plain_start_in_mid_hand_brings_the_tiles(service, sandbox, group, table, ben):
    await sandbox.ask(ben, group, "/mahjong quick")
    hand = await sandbox.until(lambda: group.find(button="Ready"))
    await sandbox.tap(ben, hand, "Ready")
    assert "Your tiles" in (await sandbox.ask(ben, sandbox.private(ben), "/start")).text


async def test_somebody_who_has_left_is_not_asked_back(service, sandbox, ben):
    chat = sandbox.private(ben)
    sandbox.say(ben, chat, "/mahjong quick")
    await sandbox.tap(ben, await sandbox.until(lambda: chat.find(button="Ready")), "Ready")
    await sandbox.until(lambda: chat.find("Your tiles"))
    sandbox.say(ben, chat, "/leave")
    await sandbox.until(lambda: chat.find("Your own room · ") and not chat.find("Your tiles"))
    assert not chat.find(button="I’m back")


async def test_a_guest_who_asks_for_dice_is_shown_their_friends_table(service, sandbox, alice, ben):
    chat = sandbox.private(ben)
    assert "Your own room" in (await sandbox.ask(alice, sandbox.private(alice), "/chinchiro")).text
    theirs = await service.connect(alice, await service.table_id(sandbox.private(alice)))
    await sandbox.ask(ben, chat, "/start " + theirs.table["invitation"].partition("start=")[2])
    assert "Alice’s room" in (await sandbox.ask(ben, chat, "/chinchiro")).text
    assert (
        "Alice’s room · Table 1 · Chinchiro, hosted by Alice" in (await sandbox.ask(ben, chat, "/leave")).text
    )
    assert "Your own room" in (await sandbox.ask(ben, chat, "/chinchiro")).text


async def test_leave_can_name_its_game(sandbox, group, table, ben):
    lobby = await sandbox.ask(ben, group, "/mahjong")
    assert "Ben hosts" in lobby.text
    assert "Chinchiro, hosted by Alice" in (await sandbox.ask(ben, group, "/leave dice")).text
    assert "1. Ben" in lobby.text


async def invite(service, sandbox, host, guest, command):
    """The guest's message of the host's private table."""
    await sandbox.ask(host, sandbox.private(host), command)
    theirs = await service.connect(host, await service.table_id(sandbox.private(host)))
    start = "/start " + theirs.table["invitation"].partition("start=")[2]
    return theirs, await sandbox.ask(guest, sandbox.private(guest), start)


async def test_a_guests_bet_stays_at_the_friends_table_whatever_else_they_open(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(ben, sandbox.private(ben), "/chinchiro")
    _, table = await invite(service, sandbox, alice, ben, "/chinchiro")
    await sandbox.ask(ben, group, "/mahjong")
    sandbox.say(ben, sandbox.private(ben), "/bet 500")
    await sandbox.until(lambda: "Ben bets 500" in table.text)


async def test_a_guest_who_leaves_a_closed_bet_is_shown_its_result(service, sandbox, alice, ben):
    theirs, table = await invite(service, sandbox, alice, ben, "/chinchiro")
    await sandbox.tap(ben, table, "100")
    await theirs.send("deal")
    sandbox.say(ben, sandbox.private(ben), "/leave")
    await sandbox.until(
        lambda: "Ben bet 100" in table.text and table.text.endswith("You have left the table.")
    )
    assert not table.buttons


@pytest.mark.parametrize("sits", [False, True])
async def test_a_guest_can_leave_a_friends_lobby(service, sandbox, alice, ben, sits):
    _, lobby = await invite(service, sandbox, alice, ben, "/mahjong")
    if sits:
        await sandbox.tap(ben, lobby, "Sit down")
    sandbox.say(ben, sandbox.private(ben), "/leave")
    await sandbox.until(lambda: not lobby.buttons)
    sandbox.say(ben, sandbox.private(ben), "/wallet")
    assert "Your own room" in (await sandbox.until(lambda: sandbox.private(ben).find("👛"))).text


async def test_somebody_at_both_games_is_not_misunderstood(sandbox, group, table, ben):
    await sandbox.ask(ben, group, "/mahjong")
    assert "don’t know that game" in (await sandbox.ask(ben, group, "/leave dyce")).text
    assert "is mixed into this hand" in (await sandbox.ask(ben, group, "/seed luck")).text
