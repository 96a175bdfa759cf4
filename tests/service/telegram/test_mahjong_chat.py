"""Mahjong by buttons alone, through the real aiogram and the sandbox."""

import asyncio
import json

import pytest

from replays.verify import verify
from tests.harness import balanced_books
from tests.service.tables.floor import winnings


@pytest.fixture
def speed():
    return 100


def prompt(chat, answered):
    """The bot's newest message, if it asks something that hasn't been answered."""
    for message in reversed(chat.bot_messages):
        buttons = tuple(button.callback_data for button in message.buttons if button.callback_data)
        asks = any(part in data for data in buttons for part in (":ready:", ":choose:", ":lift:"))
        if asks and buttons not in answered:
            return message, buttons
    return None


async def play_by_buttons(sandbox, person, is_over):
    chat, answered = sandbox.private(person), set()
    while True:
        asked = await sandbox.until(lambda: is_over() or prompt(chat, answered), 30, "a prompt")
        if is_over():
            return
        message, buttons = asked
        answered.add(buttons)
        order = (":ready:", ":choose:", ":lift:")
        await sandbox.tap(
            person, message, data=next(data for part in order for data in buttons if part in data)
        )


async def test_two_people_and_two_computers_play_a_match_of_four_hands(service, sandbox, group, alice, mei):
    await service.set_timers(group, lobby=9000, ready=9000, turn=9000, claim=9000)
    await sandbox.ask(alice, sandbox.private(alice), "/start")
    lobby = await sandbox.ask(alice, group, "/mahjong")
    warning = await sandbox.tap(mei, lobby, "Sit down")
    assert warning.alert
    assert "还不能私聊你" in warning
    await sandbox.until(lambda: "小梅: I can’t send you your tiles yet" in lobby.text)
    sandbox.say(
        mei, sandbox.private(mei), "/start " + lobby.button("Play in chat").url.partition("start=")[2]
    )
    await sandbox.until(lambda: "can’t send" not in lobby.text)
    await sandbox.tap(alice, lobby, "Start with computers")

    await asyncio.gather(
        *(play_by_buttons(sandbox, p, lambda: group.find("Final standings")) for p in (alice, mei))
    )

    links = [
        link for message in group.bot_messages for link in message.links if link.startswith(service.origin)
    ]
    links, in_the_standings = links[:4], links[4:]
    assert in_the_standings == links
    verdicts = [verify((await service.get(link + ".jsonl")).data) for link in links]
    assert [(verdict.valid, verdict.opened.number) for verdict in verdicts] == [
        (True, n) for n in (1, 2, 3, 4)
    ]
    books = await balanced_books(service.store.redis, await service.room_id(group))
    won = await winnings(service.store.redis, await service.room_id(group), books["小梅"].person)
    assert (won, books["小梅"].held) == (sum(verdict.net[1] for verdict in verdicts), 0)
    assert "🤖 Computer 3" in group.find("Final standings").text
    await sandbox.until(lambda: sandbox.private(alice).find("Final standings"))
    assert len(sandbox.private(alice).bot_messages) == 6
    assert not sandbox.failures


@pytest.fixture
async def first_turn(service, sandbox, group, alice, stack_wall):
    """Alice's prompt, which comes with a notification, as the dealer against three computers."""
    stack_wall("147m147p23469s55m", draws="3p")
    await service.set_timers(group, lobby=9000, ready=9000, turn=9000, claim=9000)
    await sandbox.ask(alice, sandbox.private(alice), "/start")
    await sandbox.tap(alice, await sandbox.ask(alice, group, "/mahjong"), "Start with computers")
    await sandbox.tap(alice, await sandbox.until(lambda: group.find(button="Ready")), "Ready")
    chat = sandbox.private(alice)
    return await sandbox.until(lambda: (turn := chat.find("Your turn")) and not turn.silent and turn)


async def test_a_discard_takes_a_second_different_tap(service, sandbox, group, alice, first_turn):
    tile = first_turn.button("7万").callback_data
    for _ in range(2):
        await sandbox.tap(alice, first_turn, data=tile)
    await sandbox.until(lambda: "Discard 7万?" in first_turn.text)
    watcher = await service.connect(sandbox.people[1], await service.table_id(group), group)
    assert watcher.table["hand"]["view"]["seats"][0]["river"] == []
    assert await sandbox.tap(alice, first_turn, "Discard 7万") == "✓ Discard 7万"
    assert await watcher.until(lambda table: table["hand"]["view"]["latest"]["number"] > 1)
    assert all(seat["hand"] is None for seat in watcher.table["hand"]["view"]["seats"])


@pytest.mark.parametrize("options", [{}, {"public_url": None}])
async def test_lifting_a_tile_moves_no_tile_from_under_the_finger(sandbox, alice, first_turn):
    def tiles_by_row():
        rows = first_turn.content.keyboard
        return [
            [button.callback_data for button in row if ":lift:" in (button.callback_data or "")]
            for row in rows
        ]

    before = tiles_by_row()
    await sandbox.tap(alice, first_turn, "9🎋")
    await sandbox.until(lambda: "Discard 9🎋" in first_turn.labels)
    assert tiles_by_row() == before


async def test_a_turn_is_named_first_for_a_notification_and_asked_last_for_a_small_phone(first_turn):
    first, *_, last = first_turn.text.replace("\u00a0", " ").splitlines()
    assert (first, last) == ("🔔 Your turn", "👉 Pick a tile to discard.  ⏳ 9,000 s")


async def test_bids_and_the_exchange_are_played_by_buttons(service, sandbox, alice, stack_wall):
    stack_wall("147m147p23469s55m", draws="3p")
    chat = sandbox.private(alice)
    for setting in ("bidding", "exchange"):
        sandbox.say(alice, chat, f"/settings {setting} on")
    sandbox.say(alice, chat, "/mahjong")
    lobby = await sandbox.until(lambda: chat.find(button="Timed"))
    for label in ("Timed", "Start with computers"):
        await sandbox.tap(alice, lobby, label)
    ready = await sandbox.until(lambda: chat.find(button="Ready"))
    assert ready.text.endswith("I deal when everyone is.")
    await sandbox.tap(alice, ready, "Ready")
    bid = await sandbox.until(lambda: (asked := chat.find("What do you bid?")) and not asked.silent and asked)
    assert await sandbox.tap(alice, bid, "Bid 3") == "✓ Bid 3"
    exchange = await sandbox.until(lambda: chat.find("Pick three tiles", after=bid))
    assert "Alice · Dealer · Bid 3" in exchange.text
    assert "⏳" not in exchange.text
    picks = [button.callback_data for button in exchange.buttons if button.text in ("5万", "9🎋")]
    for data in (*picks, picks[0]):
        await sandbox.tap(alice, exchange, data=data)
    await sandbox.until(lambda: "Give 5万 5万 9🎋" in exchange.labels)
    await sandbox.tap(alice, exchange, "Give")
    turn = await sandbox.until(lambda: chat.find("You were passed"))
    assert "The tiles went" in turn.text


async def test_show_my_hand_answers_only_the_tapper(sandbox, group, alice, ben, first_turn):
    message = await sandbox.until(lambda: group.find(button="Show my hand"))
    shown = await sandbox.tap(alice, message, "Show my hand")
    assert (shown.replace("\u00a0", " "), shown.alert) == (
        "1 4 5 5 7万   1 4 7🔵   2 3 4 6 9🎋   + 3🔵",
        True,
    )
    assert await sandbox.tap(ben, message, "Show my hand") == "You don’t have a seat at this table."
    assert "万" not in message.text


async def test_a_seat_switches_between_chat_and_mini_app_in_mid_hand(
    service, sandbox, group, alice, first_turn
):
    client = await service.connect(alice, await service.table_id(group), group)
    await sandbox.until(lambda: "playing in the Mini App" in first_turn.text)
    assert await client.send("move", move=client.table["hand"]["view"]["moves"][0]) is None
    await client.until(lambda table: table["hand"]["view"]["moves"])
    await client.socket.close()
    await sandbox.until(lambda: sandbox.private(alice).find("👉", after=first_turn))


async def test_one_tap_starts_a_game_against_three_computers(sandbox, service, ben):
    chat = sandbox.private(ben)
    await sandbox.tap(ben, await sandbox.ask(ben, chat, "/start"), "against computers")
    await sandbox.until(lambda: any("👉" in message.text for message in chat.log))


@pytest.mark.parametrize("speed", [10])
async def test_a_private_table_is_shared_by_invitation_only(service, sandbox, alice, ben, haru):
    lobby = await sandbox.ask(alice, sandbox.private(alice), "/mahjong")
    table = await service.table_id(sandbox.private(alice))
    invitation = (await service.connect(alice, table)).table["invitation"].partition("start=")[2]
    theirs = await sandbox.ask(ben, sandbox.private(ben), f"/start {invitation}")
    sit_down = theirs.button("Sit down").callback_data
    await sandbox.tap(ben, theirs, "Sit down")
    await sandbox.until(lambda: "2. Ben" in lobby.text and "2. Ben" in theirs.text)
    home = await service.get("/api/home", headers={"Authorization": f"Bearer {await service.sign_in(ben)}"})
    rooms = [(room["title"], room["private"]) for room in json.loads(home.data)["rooms"]]
    assert rooms == [("Your own room", True), ("Alice’s room", False)]
    seen = [(await service.connect(person, table)).table["room"] for person in (alice, ben)]
    assert [(room["title"], room["own"]) for room in seen] == [("Alice", True), ("Alice", False)]

    guess = await sandbox.ask(haru, sandbox.private(haru), f"/start j{table}{'0' * 20}")
    assert guess.text == "その卓は見つかりません。"
    assert "プライベート卓です" in await sandbox.tap(haru, guess, data=sit_down)
    assert (await service.connect(haru, table)).greeting["refusal"]["reason"] == "not_invited"


@pytest.mark.parametrize("speed", [10])
async def test_a_game_against_computers_leaves_a_friends_lobby_alone(service, sandbox, alice, ben):
    chat = sandbox.private(alice)
    lobby = await sandbox.ask(alice, chat, "/mahjong")
    owner = await service.connect(alice, await service.table_id(chat))
    invitation = owner.table["invitation"].partition("start=")[2]
    await sandbox.tap(ben, await sandbox.ask(ben, sandbox.private(ben), f"/start {invitation}"), "Sit down")
    await sandbox.tap(alice, lobby, "Leave")
    sandbox.say(alice, chat, "/mahjong quick")
    await sandbox.until(lambda: chat.find(button="Ready"))
    own = await service.connect(alice, await service.table_id(chat))
    assert [seat["name"] for seat in own.table["match"]["seats"]] == ["Alice", None, None, None]
    assert len((await service.room(chat)).tables) == 2


async def test_asking_for_a_hand_that_cannot_come_is_told_why(service, sandbox, group, alice, ben):
    await service.set_timers(group, lobby=9000)
    lobby = await sandbox.ask(alice, group, "/mahjong")
    assert "I can’t message you yet" in (await sandbox.ask(alice, group, "/hand")).text
    assert "You don’t have a seat" in (await sandbox.ask(ben, group, "/hand")).text
    start = "/start " + lobby.button("Play in chat").url.partition("start=")[2]
    assert "You don’t have a seat" in (await sandbox.ask(ben, sandbox.private(ben), start)).text


async def test_a_seat_taken_in_the_mini_app_obeys_the_private_chat_once_it_plays_there(
    service, sandbox, group, alice, ben
):
    await service.set_timers(group, lobby=9000)
    lobby, chat = await sandbox.ask(alice, group, "/mahjong"), sandbox.private(ben)
    assert await (await service.connect(ben, await service.table_id(group), group)).send("join") is None
    await sandbox.until(lambda: "2. Ben" in lobby.text)
    await sandbox.ask(ben, chat, "/start " + lobby.button("Play in chat").url.partition("start=")[2])
    await sandbox.ask(ben, chat, "/leave")
    await sandbox.until(lambda: "Ben" not in lobby.text)
