"""What people send besides fresh, plain text, and the places that they send it from."""

import time

import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import ReplyParameters

from service.sandbox.errors import Impossible
from tests.service.sandbox.keyboards import one_button


async def heard(bot):
    return [update.event for update in await bot.get_updates()]


async def test_a_forward_names_its_author_and_loses_its_buttons(sandbox, bot, group, forum, alice, ben):
    await bot.send_message(group.id, "Table", reply_markup=one_button())
    bet = sandbox.say(alice, group, "/bet 500")
    sandbox.forward(ben, forum, sandbox.forward(ben, group, bet))
    sandbox.forward(ben, group, bet, hidden=True)
    sandbox.forward(ben, group, group.find("Table"))
    _, once, twice, hidden, table = await heard(bot)
    assert (once.from_user.id, once.entities[0].type) == (ben.id, "bot_command")
    assert once.forward_origin.sender_user.id == twice.forward_origin.sender_user.id == alice.id
    assert hidden.forward_origin.sender_user_name == "Alice"
    assert (table.forward_origin.sender_user.id, table.reply_markup) == (bot.id, None)


async def test_edits_captions_bots_and_channels_are_marked(sandbox, bot, group, alice):
    sandbox.edit(sandbox.say(alice, group, "/bet 5"), "/bet 500")
    sandbox.send_file(alice, group, "a.txt", b"a", caption="/bet 5")
    via = sandbox.say(alice, group, "/bet 5", via="gif")
    sandbox.say(alice, group, "/bet 5", as_channel="News")
    first, edited, file, inline, channel = await bot.get_updates()
    assert (edited.edited_message.message_id, edited.event.text) == (first.message.message_id, "/bet 500")
    assert (file.message.text, file.message.caption_entities[0].type) == (None, "bot_command")
    assert inline.message.via_bot.username == "gif"
    assert (channel.message.from_user.id, channel.message.sender_chat.type) == (136817688, "channel")
    with pytest.raises(Impossible):
        sandbox.edit(via, "/bet 500")


async def test_a_command_is_marked_in_a_quote_but_not_in_code(sandbox, bot, group, alice):
    for tag in "code", "pre", "blockquote":
        sandbox.say(alice, group, f"<{tag}>/bet@oyako_bot 5</{tag}>", html=True)
    kinds = [[entity.type for entity in message.entities] for message in await heard(bot)]
    assert kinds == [["code"], ["pre"], ["blockquote", "bot_command"]]


async def test_an_update_keeps_its_date_and_waits_for_a_day(sandbox, bot, group, alice):
    sandbox.say(alice, group, "lost", age=25 * 3600)
    sandbox.say(alice, group, "late", age=6 * 3600)
    [late] = await heard(bot)
    assert time.time() - late.date.timestamp() == pytest.approx(6 * 3600, abs=60)


async def test_only_a_reply_lands_among_a_posts_comments(sandbox, bot, group, alice):
    post = sandbox.channel_post(group, "Dice night")
    sandbox.say(alice, group, "/help", reply_to=sandbox.say(alice, group, "Me!", reply_to=post))
    copied, _, asked = await heard(bot)
    assert (copied.from_user.id, copied.is_automatic_forward) == (777000, True)
    assert (asked.message_thread_id, asked.is_topic_message) == (post.id, None)
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await bot.send_message(group.id, "By id", message_thread_id=post.id)
    await asked.answer("Plain")
    await asked.reply("Reply")
    assert [message.text for message in group.comments(post)] == ["Me!", "/help", "Reply"]


async def test_a_channels_direct_messages_need_their_topic(sandbox, bot, ben):
    chat = sandbox.direct_messages("News", [ben])
    sandbox.say(ben, chat, "/help")
    [asked] = await heard(bot)
    assert (asked.chat.is_direct_messages, asked.message_thread_id) == (True, None)
    with pytest.raises(TelegramBadRequest, match="topic must be specified"):
        await bot.send_message(chat.id, "Hi", reply_parameters=ReplyParameters(message_id=asked.message_id))
    await bot.send_message(chat.id, "Hi", direct_messages_topic_id=asked.direct_messages_topic.topic_id)
    assert chat.find("Hi").topic == ben.id


async def test_a_private_chat_may_have_topics(sandbox, bot, ben):
    topic = sandbox.add_topic(sandbox.private(ben), "Games")
    sandbox.say(ben, sandbox.private(ben), "/help", topic="Games")
    [asked] = await heard(bot)
    await asked.answer("Hi")
    assert sandbox.private(ben).find("Hi").topic == topic
    assert (await bot.get_me()).has_topics_enabled


async def test_a_deleted_topic_takes_its_messages_with_it(sandbox, bot, forum):
    sent = await bot.send_message(forum.id, "Table", message_thread_id=forum.topics["Dice"])
    sandbox.delete_topic(forum, "Dice")
    with pytest.raises(TelegramBadRequest, match="MESSAGE_ID_INVALID"):
        await sent.edit_text("Result")
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await sent.answer("Result")
    assert not await bot.get_updates()


async def test_a_former_topic_keeps_an_id_that_cannot_be_sent_to(sandbox, bot, forum, ben):
    topic = forum.topics["Dice"]
    sent = await bot.send_message(forum.id, "Table", message_thread_id=topic)
    sandbox.switch_topics_off(forum)
    sandbox.say(ben, forum, "/wallet", topic="Dice")
    [asked] = await heard(bot)
    assert (asked.message_thread_id, asked.is_topic_message, asked.chat.is_forum) == (topic, None, None)
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await sent.answer("Result")
    assert not (await sent.edit_text("Result")).is_topic_message
    assert not (await asked.reply("Wallet")).is_topic_message


async def test_a_startgroup_link_adds_the_bot_and_starts_it(sandbox, bot, alice, ben):
    chat = sandbox.group("New", [alice, ben], with_bot=False)
    sandbox.say(ben, chat, "/unheard")
    sandbox.add_bot(ben, chat, "dice")
    change, notice, start = await heard(bot)
    assert (change.from_user.id, change.old_chat_member.status) == (ben.id, "left")
    assert (notice.new_chat_members[0].id, start.text) == (bot.id, "/start@oyako_bot dice")


@pytest.mark.parametrize(("bot_admin", "statuses"), [(False, []), (True, ["left", "member"])])
async def test_only_an_admin_bot_hears_of_a_quiet_leaving(sandbox, bot, ben, bot_admin, statuses):
    chat = sandbox.group("Large", [ben], bot_admin=bot_admin)
    await bot.get_updates(allowed_updates=["message", "chat_member"])
    sandbox.leave(ben, chat, quietly=True)
    assert (await bot.get_chat_member(chat.id, ben.id)).status == "left"
    sandbox.join(ben, chat)
    *changes, notice = await heard(bot)
    assert [change.new_chat_member.status for change in changes] == statuses
    assert notice.new_chat_members[0].id == ben.id
