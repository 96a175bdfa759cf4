"""What Telegram does to a bot."""

import asyncio
import json

import pytest
from aiohttp import web

from service.errors import SetupError
from service.history import feeding
from service.ids import PARTITIONS, new_id
from service.redis_errors import Contended
from service.rooms import people
from service.rooms.index_job import Index
from service.sandbox import bot_api
from service.sandbox.errors import ApiError
from service.store import job_queue, keys
from service.store.answer import done
from service.telegram import posts
from service.texts import Texts
from tests.servers import eventually


@pytest.fixture
async def table(service, sandbox, group, alice):
    await service.set_timers(group, betting=600, rolling=600, idle=6000)
    return await sandbox.ask(alice, group, "/chinchiro")


async def outboxes_empty(service):
    async def are_empty():
        return not any([await service.store.redis.exists(keys.outbox(partition)) for partition in PARTITIONS])

    await eventually(are_empty, "the outboxes to empty")


async def test_a_deleted_table_message_is_sent_again(sandbox, group, table, alice):
    sandbox.delete(table)
    assert "Alice bets 10" in (await sandbox.ask(alice, group, "/bet 10")).text


@pytest.mark.parametrize("mishap", ["kick_bot", "mute_bot"])
async def test_a_round_is_played_out_though_the_bot_cannot_write(
    service, sandbox, group, table, alice, mishap
):
    await sandbox.tap(alice, table, "100")
    client = await service.connect(alice, await service.table_id(group))
    getattr(sandbox, mishap)(group)
    await client.send("deal")
    await client.until(lambda view: view["deadline"])
    await client.send("roll")
    assert client.table["wallet"] == {
        "balance": 10_000 + client.table["last"]["view"]["seats"][0]["paid"],
        "held": 0,
    }
    await outboxes_empty(service)
    sandbox.restore_bot(group)
    sandbox.say(alice, group, "/bet 10")
    await sandbox.until(lambda: group.find("Alice bets 10\n"))


async def test_a_closed_topic_stalls_nothing(service, sandbox, forum, alice):
    await sandbox.ask(alice, forum, "/chinchiro", topic="Dice")
    sandbox.close_topic(forum, "Dice")
    sandbox.say(alice, forum, "/wallet", topic="Dice")
    assert (await sandbox.until(lambda: forum.find("👛"))).topic is None
    assert "TOPIC_CLOSED" in sandbox.failures[0].error
    assert "Place your bets" in (await sandbox.ask(alice, forum, "/chinchiro", topic="Mahjong")).text
    await outboxes_empty(service)


@pytest.mark.parametrize("speed", [100])
async def test_a_player_who_blocks_the_bot_does_not_stall_the_match(
    service, sandbox, group, alice, stack_wall
):
    stack_wall()
    await sandbox.ask(alice, sandbox.private(alice), "/start")
    lobby = await sandbox.ask(alice, group, "/mahjong")
    sandbox.block_bot(alice)
    await sandbox.tap(alice, lobby, "Start with computers")
    standings = await sandbox.until(lambda: group.find("Final standings"), 60)
    assert "Nobody came back from autoplay, so the match ended early" in standings.text
    assert (await service.member(alice, group)).held == 0


@pytest.mark.parametrize("speed", [30])
async def test_a_deleted_account_is_not_written_to_again(service, sandbox, alice):
    table = await sandbox.ask(alice, sandbox.private(alice), "/chinchiro")
    sandbox.press(alice, table, "100")
    sandbox.deactivate(alice)
    await sandbox.until(lambda: sandbox.failures)

    async def is_paid_and_unreachable():
        member = await service.member(alice, sandbox.private(alice))
        return not member.held and not (await people.find(service.store.redis, member.person)).reachable

    await eventually(is_paid_and_unreachable)
    assert len(sandbox.failures) == 1


async def test_a_group_upgraded_in_mid_round_keeps_its_round_and_wallets(service, sandbox, alice):
    basic = sandbox.group("Old", [alice], basic=True)
    await service.set_timers(basic, betting=600, rolling=600)
    await sandbox.ask(alice, basic, "/daily")
    await sandbox.tap(alice, await sandbox.ask(alice, basic, "/chinchiro"), "100")
    upgraded = sandbox.upgrade(basic)
    sandbox.say(alice, upgraded, "/deal")
    table = await sandbox.until(lambda: upgraded.find("Alice to roll"))
    assert (await service.member(alice, upgraded)).chips == 10_500
    await sandbox.tap(alice, table, "Roll")
    await sandbox.until(lambda: "Alice bet 100" in table.text)


async def test_updates_of_unknown_shape_do_not_block_the_rest(service, sandbox, group, alice):
    sandbox.inject({"message": {"chat": "somewhere"}})
    sandbox.inject({"hologram": {"depth": 3}})
    sandbox.inject({"callback_query": {"id": "1", "from": {"id": alice.id}, "data": "t:x"}})
    sandbox.say(alice, group, "hello")
    newer = json.loads(json.dumps(sandbox.updates.sent[-1]["message"]))
    sandbox.inject({"message": newer | {"text": "/daily", "origin": {"type": "from_the_future"}}})
    await sandbox.until(lambda: group.find("Today’s 500 chips are yours"))


@pytest.mark.parametrize("options", [{}, {"webhook": True}])
async def test_half_an_emoji_in_a_name_stops_nothing(service, sandbox, group, alice, monkeypatch):
    monkeypatch.setattr(bot_api, "_json", lambda body, status=200: web.json_response(body, status=status))
    sandbox.say(alice, group, "hello")
    cut = {"from": {"id": alice.id, "first_name": "Al\ud83d"}, "text": "/daily"}
    sandbox.inject({"message": sandbox.updates.sent[-1]["message"] | cut})
    await sandbox.until(lambda: group.find("Al?: Today’s 500 chips are yours"))


@pytest.mark.parametrize("status", [400, 403, 404])
async def test_polling_outlasts_an_error_that_it_has_no_name_for(
    sandbox, group, table, alice, monkeypatch, status
):
    def refuse(_world, _params):
        raise ApiError(status, "Refused")

    with monkeypatch.context() as patch:
        patch.setitem(bot_api.METHODS, "getupdates", refuse)
        sandbox.say(alice, group, "hello")
        await sandbox.until(lambda: sandbox.failures)
    assert "Your bet is 10." in await sandbox.tap(alice, table, "10")


@pytest.mark.parametrize(
    "data", ["", "t:", "t:a:b:c:bet:1", "t::::bet:[[[[", "t:000000000000:::bet:10", "/nonsense", "🎲"]
)
async def test_made_up_button_data_gets_a_polite_refusal(sandbox, table, alice, data):
    assert await sandbox.tap(alice, table, data=data) in (
        "Play has moved on since that button. Use the latest message.",
        "That table doesn’t exist.",
    )


async def test_a_button_copied_to_another_chat_gives_no_seat(service, sandbox, table, ben):
    outsider = sandbox.person("Outsider")
    data = table.button("100").callback_data
    for chat in (sandbox.group("Elsewhere", [outsider]), sandbox.private(outsider)):
        assert "belongs to a group" in await sandbox.tap(
            outsider, await sandbox.ask(outsider, chat, "/help"), data=data
        )


async def test_a_banned_member_loses_the_table_and_gets_the_bet_back(service, sandbox, group, table, ben):
    await sandbox.tap(ben, table, "100")
    token = await service.sign_in(ben, group)
    table_id = await service.table_id(group)
    client = await service.connect(ben, table_id, group)
    sandbox.ban(ben, group)
    while (await client.receive())["type"] != "denied":
        pass
    assert (await service.member(ben, group)).balance == 10_000
    async with service.http.ws_connect(f"{service.origin}/api/socket") as again:
        await again.send_json({"type": "hello", "token": token, "table": table_id})
        assert (await again.receive_json())["refusal"]["reason"] == "not_present"


async def test_a_ban_that_only_an_admin_bot_hears_of_returns_the_bet_too(
    service, sandbox, group, table, ben, monkeypatch
):
    await sandbox.tap(ben, table, "100")
    await sandbox.until(lambda: "Ben bets 100" in table.text)
    sandbox.set_bot_status(group, "administrator")
    monkeypatch.setattr(sandbox, "notify", lambda *_, **__: None)  # A large group has no service message.
    sandbox.ban(ben, group)
    await sandbox.until(lambda: "Ben" not in table.text)
    assert (await service.member(ben, group)).balance == 10_000


async def test_a_second_poller_stops_the_service_with_one_clear_line(service, sandbox, group, alice):
    await sandbox.ask(alice, group, "/help")
    async with asyncio.timeout(60):
        while not service.worker.telegram.done():
            await service.get(f"{sandbox.url}/bot{sandbox.token}/getUpdates")
            await asyncio.sleep(0.05)
    with pytest.raises(SetupError, match="another program is receiving"):
        await service.worker.telegram


@pytest.mark.parametrize("kind", ["429", "never"])
async def test_one_troubled_chat_delays_no_other(service, sandbox, group, forum, alice, kind):
    sandbox.fail("sendMessage", kind, times=100, seconds=300, chat=group)
    sandbox.say(alice, group, "/chinchiro")
    await sandbox.until(lambda: [call for call in sandbox.calls if call.chat_id == group.id])
    assert "Place your bets" in (await sandbox.ask(alice, forum, "/chinchiro")).text
    assert len([call for call in sandbox.calls if call.chat_id == group.id]) == 1


async def test_a_backlog_in_one_partition_delays_no_other(service, sandbox, group, alice, monkeypatch):
    busy, is_stuck = PARTITIONS[(group.id + 1) % len(PARTITIONS)], asyncio.Event()

    async def feed(_redis, job):
        if job.room[0] == busy:
            is_stuck.set()
            await asyncio.Future()

    def leave_a_job(transaction):
        job_queue.enqueue(transaction, Index(transaction.room))
        return done()

    monkeypatch.setattr(feeding, "feed", feed)
    await service.store.transact(new_id(busy), leave_a_job)
    await is_stuck.wait()
    assert "/chinchiro" in (await sandbox.ask(alice, group, "/help")).text


async def test_a_redraw_that_loses_every_race_for_its_room_is_tried_again(
    shared_redis, service, sandbox, group, table, alice, monkeypatch
):
    room = keys.room(await service.room_id(group))
    other_worker = shared_redis.holder(room)[0].client
    draw, read, given_up = posts.scene_of, service.store.read, []

    def draw_too_slowly(*arguments):
        if not given_up:
            other_worker.hset(room, "version", new_id())
        return draw(*arguments)

    async def read_and_note(*arguments, **options):
        try:
            return await read(*arguments, **options)
        except Contended as error:
            given_up.append(error)
            raise

    monkeypatch.setattr(posts, "scene_of", draw_too_slowly)
    monkeypatch.setattr(service.store, "read", read_and_note)
    await sandbox.tap(alice, table, "10")
    await sandbox.until(lambda: "bets 10" in table.text)
    assert given_up


async def test_a_proxys_error_page_is_retried(sandbox, table, alice):
    faults = [sandbox.fail(method, "502", times=2) for method in ("editMessageText", "getUpdates")]
    await sandbox.tap(alice, table, "10")  # The poll that was already waiting may bring this one.
    await sandbox.until(lambda: "bets 10" in table.text)
    assert "Your bet is 50." in await sandbox.tap(alice, table, "50")
    assert [fault.struck for fault in faults] == [2, 2]


async def test_a_tap_too_old_to_answer_still_counts(sandbox, table, alice):
    sandbox.press(alice, table, "50", age=150)
    await sandbox.until(lambda: "bets 50" in table.text)


async def test_a_tap_on_a_message_that_the_bot_can_no_longer_see_still_counts(sandbox, group, table, alice):
    sandbox.delete(table)
    assert "Your bet is 50." in await sandbox.tap(alice, table, "50")


async def test_somebody_whose_language_is_unknown_gets_english(service, sandbox):
    person = sandbox.person("Nobody", language=None)
    assert (await sandbox.ask(person, sandbox.private(person), "/start")).text.startswith("Welcome, Nobody!")


async def test_a_reply_is_no_topic(service, sandbox, group, table, alice):
    sandbox.say(alice, group, "/bet 4", reply_to=table)
    await sandbox.until(lambda: group.find("The smallest bet is 5."))
    assert not sandbox.failures


async def test_an_update_counts_though_its_id_is_lower_than_the_last(service, sandbox, group, table, alice):
    sandbox.say(alice, group, "hello")
    sandbox.inject({"update_id": 7, "message": sandbox.updates.sent[-1]["message"] | {"text": "/bet 25"}})
    await sandbox.until(lambda: "bets 25" in table.text)


async def test_an_anonymous_admin_gets_a_button_and_no_wallet(service, sandbox, group, table, alice):
    sandbox.say(alice, group, "/bet 25", anonymous=True)
    offer = await sandbox.until(lambda: group.find("Tap the button"))
    assert await sandbox.tap(alice, offer, "/bet 25") == "Your bet is 25. You have 9,875 left."
    assert not await service.store.redis.exists(keys.user(1087968824))


async def test_another_bots_command_is_left_to_it(service, sandbox, group, alice):
    sandbox.say(alice, group, "/chinchiro@other_bot")
    assert sandbox.updates.sent[-1]["message"]["text"] == "/chinchiro@other_bot"
    wallet = await sandbox.ask(alice, group, "/wallet")
    assert "👛" in wallet.text
    assert group.bot_messages == [wallet]
    assert not (await service.room(group)).tables


async def test_buttons_alone_are_enough_in_privacy_mode(service, sandbox, alice):
    chat = sandbox.group("Private ears", [alice], privacy=True)
    table = await sandbox.ask(alice, chat, "/chinchiro@oyako_bot")
    sandbox.say(alice, chat, "/bet 500")  # Telegram keeps this from the bot.
    for label in ("10", "Roll", "Deal"):
        await sandbox.tap(alice, table, label)
    await sandbox.until(lambda: "Replay and verify" in table.text)
    assert "Alice bet 10" in table.text


@pytest.mark.parametrize("options", [{"webhook": True}])
async def test_a_round_is_played_by_webhook_which_needs_its_secret(service, sandbox, group, table, alice):
    for label in ("10", "Roll", "Deal"):
        await sandbox.tap(alice, table, label)
    await sandbox.until(lambda: "Replay and verify" in table.text)
    assert not [call for call in sandbox.calls if call.method == "getUpdates"]
    for headers in ({}, {"X-Telegram-Bot-Api-Secret-Token": "é"}):
        async with service.http.post(
            f"{service.origin}/telegram", json={"update_id": 1}, headers=headers
        ) as response:
            assert response.status == 403


async def test_a_slow_verification_does_not_hold_up_the_chats_table(
    sandbox, group, table, alice, monkeypatch
):
    get_file, is_asked, may_answer = bot_api.METHODS["getfile"], asyncio.Event(), asyncio.Event()

    async def stalled(world, params):
        is_asked.set()
        await may_answer.wait()
        return get_file(world, params)

    monkeypatch.setitem(bot_api.METHODS, "getfile", stalled)
    sandbox.send_file(alice, group, "hand.jsonl", b"{}", caption="/verify")
    await is_asked.wait()
    assert "Your bet is 10" in await sandbox.tap(alice, table, "10")
    may_answer.set()
    await sandbox.until(lambda: group.find(Texts("en")("verify.outcome.unchecked")))
