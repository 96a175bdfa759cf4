import pytest
from aiogram.exceptions import (
    ClientDecodeError,
    TelegramAPIError,
    TelegramBadRequest,
    TelegramMigrateToChat,
    TelegramNetworkError,
    TelegramRetryAfter,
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
