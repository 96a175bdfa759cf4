import asyncio

import pytest
from aiogram import Bot
from aiogram.exceptions import (
    ClientDecodeError,
    TelegramAPIError,
    TelegramBadRequest,
    TelegramMigrateToChat,
    TelegramNetworkError,
    TelegramRetryAfter,
    TelegramUnauthorizedError,
)


@pytest.mark.parametrize(
    ("mishap", "status", "reason"),
    [("kick_bot", "kicked", "kicked from the supergroup"), ("mute_bot", "restricted", "not enough rights")],
)
async def test_a_bot_is_told_that_it_was_silenced(sandbox, bot, group, mishap, status, reason):
    getattr(sandbox, mishap)(group)
    [update] = await bot.get_updates()
    assert update.my_chat_member.new_chat_member.status == status
    with pytest.raises(TelegramAPIError, match=reason):
        await bot.send_message(group.id, "Hello")
    sandbox.restore_bot(group)
    assert await bot.send_message(group.id, "Hello")


async def test_a_blocked_bot_cannot_write(sandbox, bot, alice):
    sandbox.block_bot(alice)
    with pytest.raises(TelegramAPIError, match="blocked by the user"):
        await bot.send_message(alice.id, "Hello")


async def test_a_closed_topic_takes_no_messages(sandbox, bot, forum):
    sandbox.close_topic(forum, "Dice")
    [update] = await bot.get_updates()
    assert update.message.forum_topic_closed
    with pytest.raises(TelegramBadRequest, match="TOPIC_CLOSED"):
        await update.message.answer("Hello")
    await bot.send_message(forum.id, "Hello")
    sandbox.close_topic(forum, "General")
    with pytest.raises(TelegramBadRequest, match="TOPIC_CLOSED"):
        await bot.send_message(forum.id, "Hello")


async def test_a_revoked_token_ends_the_poll_and_the_updates_wait(sandbox, bot, group, alice):
    poll = asyncio.create_task(bot.get_updates(timeout=20))
    await sandbox.until(lambda: sandbox.calls)
    sandbox.revoke_token()
    sandbox.say(alice, group, "/daily")
    for call in poll, bot.send_message(group.id, "Hello"):
        with pytest.raises(TelegramUnauthorizedError):
            await call
    sandbox.restore_token()
    assert len(await bot.get_updates()) == 1
    renewed = Bot(sandbox.new_token(), bot.session)
    assert (renewed.id, len(await renewed.get_updates())) == (bot.id, 1)
    with pytest.raises(TelegramUnauthorizedError):
        await bot.get_me()


async def test_another_bot_has_its_own_name_and_messages(sandbox, bot, group):
    other = sandbox.other_bot()
    rival = Bot(other.token, bot.session)
    assert (await rival.get_me()).id == rival.id != bot.id
    assert (await rival.send_message(group.id, "Hello")).from_user.username == "other_bot"
    assert other.chats[group.id].find("Hello")
    assert not group.messages


async def test_only_an_admin_bot_is_sure_to_learn_who_is_in_a_group(sandbox, bot, group, alice):
    group.hides_members = True
    with pytest.raises(TelegramBadRequest, match="CHAT_ADMIN_REQUIRED"):
        await bot.get_chat_member(group.id, alice.id)
    sandbox.set_bot_status(group, "administrator")
    assert (await bot.get_chat_member(group.id, alice.id)).status == "creator"


async def test_an_answer_quotes_the_message_replied_to_whole(sandbox, bot, group, alice):
    asked = sandbox.say(alice, group, "/daily", extra={"story": {}})
    with pytest.raises(ClientDecodeError):
        await bot.send_message(group.id, "Chips", reply_to_message_id=asked.id)
    assert group.find("Chips")


async def test_any_refusal_can_be_scripted(sandbox, bot, group):
    sandbox.refuse("sendMessage", "Bad Request: CHAT_RESTRICTED")
    with pytest.raises(TelegramBadRequest, match="CHAT_RESTRICTED"):
        await bot.send_message(group.id, "Hello")
    assert await bot.send_message(group.id, "Hello")


async def test_an_upgraded_group_points_to_its_new_id(sandbox, bot, alice):
    old = sandbox.group("Small", [alice], basic=True)
    new = sandbox.upgrade(old)
    leaving, arriving = [update.message for update in await bot.get_updates()]
    assert (leaving.migrate_to_chat_id, arriving.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(TelegramMigrateToChat) as refusal:
        await bot.send_message(old.id, "Hello")
    assert (await bot.get_chat(refusal.value.migrate_to_chat_id)).type == "supergroup"


async def test_a_ban_shows_in_the_members_status(sandbox, bot, group):
    group.admins.append(sandbox.people[1])
    sandbox.ban(sandbox.people[3], group)
    sandbox.person("Stranger")
    statuses = [(await bot.get_chat_member(group.id, person.id)).status for person in sandbox.people]
    assert statuses == ["creator", "administrator", "member", "kicked", "left"]


@pytest.mark.parametrize(
    ("kind", "error", "sent"),
    [("429", TelegramRetryAfter, 0), ("502", ClientDecodeError, 0), ("lost", TelegramNetworkError, 1)],
)
async def test_a_fault_strikes_only_the_calls_it_names(sandbox, bot, group, forum, kind, error, sent):
    sandbox.fail("sendMessage", kind, chat=group)
    await bot.send_message(forum.id, "Elsewhere")
    with pytest.raises(error):
        await bot.send_message(group.id, "First")
    await bot.send_message(group.id, "Second")
    assert len(group.messages) == sent + 1


@pytest.mark.parametrize(("kind", "arrives"), [("slow", True), ("never", False)])
async def test_a_slow_call_acts_even_after_its_caller_gave_up(sandbox, bot, group, kind, arrives):
    sandbox.fail("*", kind, seconds=0.6)
    with pytest.raises(TelegramNetworkError):
        await bot.send_message(group.id, "Late", request_timeout=0.3)
    if arrives:
        await sandbox.until(lambda: group.find("Late"))
    else:
        with pytest.raises(TimeoutError):
            await sandbox.until(lambda: group.find("Late"), 0.6)
