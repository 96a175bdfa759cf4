import asyncio

import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramConflictError
from aiohttp import web

from tests.service.sandbox.keyboards import one_button


async def texts(bot, **options):
    return [update.message.text for update in await bot.get_updates(**options)]


async def start_poll(sandbox, bot):
    poll = asyncio.create_task(bot.get_updates(timeout=20))
    await sandbox.until(lambda: sandbox.calls)
    return poll


async def test_an_update_comes_again_until_an_offset_confirms_it(sandbox, bot, group, alice):
    poll = await start_poll(sandbox, bot)
    sandbox.say(alice, group, "/bet 100")
    [update] = await poll
    assert await texts(bot) == ["/bet 100"]
    assert await texts(bot, offset=update.update_id + 1) == []


async def test_a_repeat_gets_past_the_offset_once(sandbox, bot, group, alice):
    sandbox.say(alice, group, "/daily")
    [update] = await bot.get_updates()
    await bot.get_updates(offset=update.update_id + 1)
    sandbox.repeat()
    assert [again.update_id for again in await bot.get_updates(offset=update.update_id + 1)] == [
        update.update_id
    ]
    assert await texts(bot, offset=update.update_id + 1) == []


async def test_ids_may_start_again_below_the_offset(sandbox, bot, group, alice):
    sandbox.say(alice, group, "before")
    [update] = await bot.get_updates()
    await bot.get_updates(offset=update.update_id + 1)
    sandbox.restart_update_ids()
    sandbox.say(alice, group, "after")
    [later] = await bot.get_updates(offset=update.update_id + 1)
    assert later.update_id < update.update_id


async def test_a_taps_message_may_be_missing_or_inaccessible(sandbox, bot, group, alice):
    await bot.send_message(group.id, "Table", reply_markup=one_button())
    table = group.find("Table")
    sandbox.press(alice, table, "Go", with_message=False)
    sandbox.delete(table)
    sandbox.press(alice, table, "Go")
    missing, inaccessible = [update.callback_query.message for update in await bot.get_updates()]
    assert (missing, inaccessible.date) == (None, 0)


async def test_a_second_poller_ends_the_first(sandbox, bot):
    poll = await start_poll(sandbox, bot)
    await bot.get_updates()
    with pytest.raises(TelegramConflictError, match="other getUpdates"):
        await poll


async def test_allowed_updates_persist_when_omitted(sandbox, bot, group, alice):
    await bot.get_updates(allowed_updates=["callback_query"])
    await bot.get_updates()
    sandbox.say(alice, group, "unheard")
    assert await texts(bot) == []


async def test_in_privacy_mode_the_bot_hears_only_what_is_addressed_to_it(sandbox, bot, group, alice):
    group.privacy = True
    await bot.send_message(group.id, "Table")
    for text in "/bet 5", "/bet@other_bot 5", "/bet@oyako_bot 5":
        sandbox.say(alice, group, text)
    sandbox.say(alice, group, "reply", reply_to=group.find("Table"))
    assert await texts(bot) == ["/bet@oyako_bot 5", "reply"]


async def test_topics_reply_threads_and_anonymous_admins_are_marked(sandbox, bot, group, forum, alice):
    sandbox.say(alice, forum, "in a topic", topic="Dice")
    sandbox.say(alice, group, "reply", reply_to=sandbox.say(alice, group, "who?", anonymous=True))
    in_topic, anonymous, reply = [update.message for update in await bot.get_updates()]
    assert (in_topic.is_topic_message, in_topic.message_thread_id) == (True, forum.topics["Dice"])
    assert (anonymous.from_user.id, anonymous.sender_chat.id) == (1087968824, group.id)
    assert (reply.is_topic_message, reply.message_thread_id) == (None, anonymous.message_id)


async def test_a_tap_returns_the_bots_answer_unless_it_is_too_old(sandbox, bot, group, alice):
    await bot.send_message(group.id, "Table", reply_markup=one_button())
    tapping = asyncio.create_task(sandbox.tap(alice, group.find("Table"), "Go"))
    [update] = await bot.get_updates(timeout=20)
    with pytest.raises(TelegramBadRequest, match="MESSAGE_TOO_LONG"):
        await update.callback_query.answer("x" * 201)
    await update.callback_query.answer("Done", show_alert=True)
    toast = await tapping
    assert (toast, toast.alert) == ("Done", True)
    with pytest.raises(TelegramBadRequest, match="query is too old"):
        await bot.answer_callback_query(sandbox.press(alice, group.find("Table"), "Go", age=150).id)


@pytest.mark.parametrize(("options", "shared"), [({}, True), ({"is_personal": True, "cache_time": 0}, False)])
async def test_inline_results_reach_others_unless_personal(sandbox, bot, group, alice, ben, options, shared):
    asking = asyncio.create_task(sandbox.inline(alice, group, "best"))
    [update] = await bot.get_updates(timeout=20)
    article = {"id": "1", "title": "Hand", "input_message_content": {"message_text": "Mine"}}
    await update.inline_query.answer([article | {"reply_markup": one_button()}], **options)
    answer = await asking
    if shared:
        assert await sandbox.inline(ben, group, "best") is answer
    else:
        with pytest.raises(TimeoutError):
            await sandbox.inline(ben, group, "best", timeout=0.01)

    message = sandbox.choose(alice, group, answer)
    sandbox.press(ben, message, "Go")
    tap = (await bot.get_updates())[-1].callback_query
    assert tap.message is None
    await bot.edit_message_text("Ours", inline_message_id=tap.inline_message_id)
    assert message.text == "Ours"


async def test_a_webhook_gets_its_secret_and_is_retried(sandbox, bot, group, alice, aiohttp_server):
    received = []

    async def hook(request):
        received.append((request.headers["X-Telegram-Bot-Api-Secret-Token"], await request.json()))
        return web.Response(status=500 if len(received) == 1 else 200)

    app = web.Application()
    app.router.add_post("/hook", hook)
    url = (await aiohttp_server(app)).make_url("/hook")
    with pytest.raises(TelegramBadRequest, match="HTTPS"):
        await bot.set_webhook(str(url))
    sandbox.origin = str(url.origin())
    await bot.set_webhook(str(url), secret_token="s3")
    sandbox.say(alice, group, "/roll")
    await sandbox.until(lambda: not sandbox.updates.feed.pending)
    assert received == [("s3", sandbox.updates.sent[0])] * 2
    assert "500" in (await bot.get_webhook_info()).last_error_message
    with pytest.raises(TelegramConflictError, match="webhook is active"):
        await bot.get_updates()
    await bot.delete_webhook()
    assert await texts(bot) == []
