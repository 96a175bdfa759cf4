"""Chinchiro in a chat, through the real aiogram and the sandbox."""

import asyncio
import json
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from replays.verify import verify
from tests.harness import balanced_books
from tests.service.tables.floor import winnings


@pytest.fixture
async def table(service, sandbox, group, alice):
    """The first round's message, at a table whose clocks don't hurry a test."""
    await service.set_timers(group, betting=600, rolling=600, idle=6000)
    return await sandbox.ask(alice, group, "/chinchiro")


def replay_link(message):
    return next((link for link in message.links if "/r/" in link and "t.me" not in link), None)


async def events_of(service, sandbox, message):
    link = await sandbox.until(lambda: replay_link(message), what="the result")
    record = (await service.get(link + ".jsonl")).data
    assert verify(record, await service.keyring.trusted()).valid
    return [json.loads(line) for line in record.splitlines()]


async def test_three_people_play_a_round_in_one_message(service, sandbox, group, table, alice, ben, mei):
    assert await sandbox.tap(alice, table, "100") == "Your bet is 100. You have 9,500 left."
    sandbox.say(ben, group, "/bet 37")
    assert "已下注 10" in await sandbox.tap(mei, table, "10")
    sandbox.say(alice, group, "/deal")
    await sandbox.until(lambda: "Alice to roll" in table.text)
    assert await sandbox.tap(mei, table, "Roll") == "收到，轮到你时就掷。"
    sandbox.say(ben, group, "/roll")
    await sandbox.tap(alice, table, "Roll")

    events = await events_of(service, sandbox, table)
    assert [event["seat"] for event in events if event["type"] == "scored"] == [None, 0, 1, 2]
    for throw in (event for event in events if event["type"] == "throw" and not event.get("spilled")):
        assert "\u2011".join(map(str, throw["dice"])) in table.text
    for seat, throw in {event["seat"]: event for event in events if event["type"] == "throw"}.items():
        faces = "💥" if throw.get("spilled") else " ".join(chr(0x267F + pips) for pips in throw["dice"])
        assert f"{faces} {'Dealer' if seat is None else (alice, ben, mei)[seat].name}" in table.text
    for version in (*table.history, table.content):
        [quote] = [span.within(version.text) for span in version.entities if "blockquote" in span.type]
        assert quote.splitlines().index(events[0]["commitment"]) >= 3, "Telegram shows three lines"
    net = next(event["net"] for event in events if event["type"] == "ended")
    redis, room = service.store.redis, await service.room_id(group)
    books = await balanced_books(redis, room)
    assert [await winnings(redis, room, books[p.name].person) for p in (alice, ben, mei)] == net
    assert not any(member.held for member in books.values())

    second = await sandbox.until(lambda: group.find("round 2"))
    assert (
        await sandbox.tap(ben, second, "Same bet")
        == f"Your bet is 37. You have {books['Ben'].chips - 185:,} left."
    )
    assert group.bot_messages == [table, second]
    assert not sandbox.failures


async def test_the_clock_closes_betting_and_rolls_for_the_rest(service, sandbox, group, alice):
    await service.set_timers(group, betting=2, rolling=2)
    table = await sandbox.ask(alice, group, "/chinchiro")
    sandbox.say(alice, group, "/bet 5")
    events = await events_of(service, sandbox, table)
    assert [event["type"] for event in events if event.get("by") == "clock"] == ["close", "roll"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/bet 4", "The smallest bet is 5."),
        ("/bet 501", "The largest bet is 500."),
        ("/bet -5", "can’t be negative"),
        ("/bet 1.5", "can’t have a fraction"),
        ("/bet 500", "holds 2,500 chips against the worst loss, and you have 1,000"),
    ],
)
async def test_a_bad_bet_gets_its_reason_and_moves_nothing(
    service, sandbox, group, table, alice, typed, reason
):
    await service.set_chips(alice, group, 1000)
    assert reason in (await sandbox.ask(alice, group, typed)).text
    member = await service.member(alice, group)
    assert (member.chips, member.held) == (1000, 0)


async def test_bets_are_read_as_people_type_them(sandbox, group, table, alice, ben, mei):
    for person, typed in ((alice, "/bet １００"), (ben, "/bet $100"), (mei, "/BET@Oyako_Bot 100")):
        sandbox.say(person, group, typed)
    await sandbox.until(lambda: table.text.count("bets 100") == 3)


async def test_a_bet_can_be_changed_and_withdrawn_until_betting_closes(service, sandbox, group, table, alice):
    await sandbox.tap(alice, table, "50")
    assert "Your bet is 49." in await sandbox.tap(alice, table, "−1")
    assert (await service.member(alice, group)).held == 245
    await sandbox.tap(alice, table, "Withdraw")
    assert (await service.member(alice, group)).held == 0
    await sandbox.tap(alice, table, "5")
    withdraw = table.button("Withdraw").callback_data
    await sandbox.tap(alice, table, "Deal")
    assert "has closed" in await sandbox.tap(alice, table, data=withdraw)


async def test_two_taps_count_twice_and_a_repeated_update_once(service, sandbox, group, table, alice, ben):
    taps = [sandbox.press(alice, table, "+100") for _ in range(2)]
    sandbox.repeat()
    await sandbox.until(lambda: all(tap.toast for tap in taps))
    sandbox.say(ben, group, "/bet 10")
    first_bet = sandbox.updates.sent[-1]
    await sandbox.tap(ben, table, "50")
    sandbox.repeat(first_bet)
    await sandbox.ask(ben, group, "/wallet")
    assert [(await service.member(person, group)).held for person in (alice, ben)] == [1000, 250]


async def test_an_old_rounds_button_does_not_bet_on_the_new_one(service, sandbox, group, table, alice):
    chip = table.button("500").callback_data
    for label in ("5", "Roll", "Deal"):
        await sandbox.tap(alice, table, label)
    assert "moved on" in await sandbox.tap(alice, table, data=chip)
    assert (await service.member(alice, group)).held == 0


async def test_a_name_is_shown_as_text(service, sandbox, group, table):
    mallory = sandbox.person('<b>&"')
    sandbox.join(mallory, group)
    await sandbox.tap(mallory, table, "10")
    await sandbox.until(lambda: '<b>&" bets 10' in table.text)
    assert '<b>&": 9,950 chips' in (await sandbox.ask(mallory, group, "/wallet")).text
    assert not sandbox.failures


async def test_only_the_host_or_an_admin_closes_a_table(service, sandbox, group, alice, ben, mei):
    table = await sandbox.ask(ben, group, "/chinchiro")
    await sandbox.tap(mei, table, "50")
    assert await sandbox.tap(mei, table, "Close") == "只有桌主Ben可以这样做。"
    assert await sandbox.tap(alice, table, "Close") == "The table is closed."
    await sandbox.until(lambda: "All bets were returned" in table.text)
    assert (await service.member(mei, group)).balance == 10_000


async def test_closing_is_no_escape_from_a_round_whose_bets_have_closed(
    service, sandbox, group, table, alice
):
    await sandbox.tap(alice, table, "500")
    await sandbox.tap(alice, table, "Deal")
    assert "played out" in (await sandbox.ask(alice, group, "/close")).text
    assert "played out" in (await sandbox.ask(alice, group, "/leave")).text
    sandbox.say(alice, group, "/roll")
    assert "paid" in [event["type"] for event in await events_of(service, sandbox, table)]
    assert "The table was closed" in table.text
    assert (await service.room(group)).tables == []


async def test_an_idle_table_closes_and_says_so(service, sandbox, group, alice):
    await service.set_timers(group, idle=3)
    table = await sandbox.ask(alice, group, "/chinchiro")
    await sandbox.until(lambda: "Nobody has bet for a while" in table.text)
    await sandbox.tap(alice, table, "Open a new table")
    await sandbox.until(lambda: group.find("Place your bets", after=table))


async def test_each_topic_has_its_own_table(service, sandbox, forum, alice):
    dice = await sandbox.ask(alice, forum, "/chinchiro", topic="Dice")
    refusal = await sandbox.ask(alice, forum, "/bet 10", topic="Mahjong")
    other = await sandbox.ask(alice, forum, "/chinchiro", topic="Mahjong")
    assert [m.topic for m in (dice, refusal, other)] == [
        forum.topics[t] for t in ("Dice", "Mahjong", "Mahjong")
    ]
    sandbox.say(alice, forum, "/bet 10", topic="Mahjong")
    await sandbox.until(lambda: "bets 10" in other.text)
    assert "bets 10" not in dice.text


async def test_asking_again_moves_the_table_to_the_bottom_of_the_chat(sandbox, group, table, ben):
    moved = await sandbox.ask(ben, group, "/chinchiro")
    await sandbox.until(lambda: table.deleted)
    assert moved.text == table.text


async def test_a_stranger_rolls_in_two_taps_from_start(service, sandbox, haru):
    chat = sandbox.private(haru)
    await sandbox.tap(haru, await sandbox.ask(haru, chat, "/start"), "チンチロ")
    table = await sandbox.until(lambda: chat.find("第1局"))
    await sandbox.tap(haru, table, "10ベットして振る")
    assert "paid" in [event["type"] for event in await events_of(service, sandbox, table)]


async def test_start_offers_to_add_the_bot_to_a_group_which_it_then_greets(service, sandbox, group, alice):
    menu = await sandbox.ask(alice, sandbox.private(alice), "/start")
    assert menu.button("Add to a group").url == "https://t.me/oyako_bot?startgroup=play"
    sandbox.kick_bot(group)
    sandbox.restore_bot(group)
    await sandbox.until(lambda: group.find("The parlour is open", button="Play dice"))


async def test_one_tap_shares_a_result(sandbox, table, alice):
    for label in ("5", "Roll", "Deal"):
        await sandbox.tap(alice, table, label)
    link = await sandbox.until(lambda: replay_link(table))
    share = urlsplit(table.button("Share").url)
    assert (share.netloc, share.path, parse_qs(share.query)["url"]) == ("t.me", "/share/url", [link])


async def test_typed_words_and_a_shake_reach_the_record(service, sandbox, group, table, alice):
    assert "is mixed into this hand" in (await sandbox.ask(alice, group, "/seed lucky <cat>")).text
    assert "Your 4 goes into this draw" in await sandbox.tap(alice, table, "🍀 4")
    assert "your 4 stands" in await sandbox.tap(alice, table, "🍀 2")
    await sandbox.until(lambda: group.find("Entropy from Alice (🍀4)"))
    for label in ("5", "Roll", "Deal"):
        await sandbox.tap(alice, table, label)
    lines = {line["type"]: line for line in await events_of(service, sandbox, table)}
    assert (lines["words"]["text"], lines["cut"]["place"]) == ("lucky <cat>", 4)
    assert "text" not in lines["entropy"]


async def test_a_clock_waits_for_its_prompt_to_be_delivered(service, sandbox, group, table, alice):
    client = await service.connect(alice, await service.table_id(group))
    sandbox.fail("editMessageText", "429", seconds=1)
    await client.send("bet", chips=10)
    assert client.table["deadline"] is None
    deadline = await client.until(lambda view: view["deadline"])
    assert "bets 10" in table.text
    refused = sandbox.failures[0].at - time.monotonic() + time.time()
    assert deadline - service.store.pace.ms(600) >= (refused + 0.99) * 1000


@pytest.mark.parametrize("speed", [30])
async def test_ten_busy_players_stay_within_the_groups_rate(service, sandbox, speed):
    players = [sandbox.person(f"Player {number}") for number in range(11)]
    *ten, eleventh = players
    chat = sandbox.group("Crowd", players)
    await service.set_timers(chat, betting=600, rolling=600, idle=6000)
    sandbox.say(ten[0], chat, "/chinchiro")
    for number in range(1, 7):
        table = await sandbox.until(lambda number=number: chat.find(f"round {number}\nTable", button="Deal"))
        for label in ("10", "50"):
            await asyncio.gather(*(sandbox.tap(player, table, label) for player in ten))
        assert "The table is full" in await sandbox.tap(eleventh, table, "10")
        for player in ten:
            sandbox.say(player, chat, "/bet 4")
        await sandbox.tap(ten[0], table, "Deal")
        await asyncio.gather(*(sandbox.tap(player, table, "Roll") for player in ten))
        result = await sandbox.until(lambda number=number: chat.find(f"round {number} · Table 1\n\n🏮"))
        assert result.text.count("bet 50 ·") == 10
    await sandbox.until(lambda: sum(m.text.count("smallest bet") for m in chat.bot_messages) == 60)
    assert len([call for call in sandbox.calls if call.chat_id == chat.id]) > 20
    assert not sandbox.failures
    await balanced_books(service.store.redis, await service.room_id(chat))


@pytest.mark.parametrize("options", [{"public_url": None}])
async def test_with_only_a_token_the_record_comes_as_a_file(sandbox, group, table, alice):
    for label in ("5", "Roll", "Deal"):
        await sandbox.tap(alice, table, label)
    sent = await sandbox.until(lambda: group.find("The record of hand 1"))
    assert verify(sent.document.data).valid
    sandbox.say(alice, group, "/verify", reply_to=sent)
    await sandbox.until(lambda: group.find("It was signed by this server"))
    assert not sandbox.failures


async def test_without_a_main_mini_app_open_table_goes_by_private_chat(service, sandbox, group, alice, ben):
    object.__setattr__(service.worker.links, "has_main_app", False)
    detour = await sandbox.tap(ben, await sandbox.ask(alice, group, "/chinchiro"), "Open table")
    offer = await sandbox.ask(ben, sandbox.private(ben), "/start " + detour.url.partition("start=")[2])
    assert "/app?table=" in offer.button("Open table").web_app.url


async def test_after_leaving_a_friends_table_typed_commands_mean_ones_own(service, sandbox, alice, ben):
    chat = sandbox.private(ben)
    await sandbox.ask(alice, sandbox.private(alice), "/chinchiro")
    theirs = await service.connect(alice, await service.table_id(sandbox.private(alice)))
    own = await sandbox.ask(ben, chat, "/chinchiro")
    await sandbox.ask(ben, chat, "/start " + theirs.table["invitation"].partition("start=")[2])
    await sandbox.ask(ben, chat, "/leave")
    sandbox.say(ben, chat, "/bet 25")
    await sandbox.until(lambda: "Ben bets 25" in own.text)
