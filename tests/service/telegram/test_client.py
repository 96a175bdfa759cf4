"""Answers of any shape, through the bot's own client."""

import gc
import weakref

import pytest
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.exceptions import (
    ClientDecodeError,
    TelegramBadRequest,
    TelegramMigrateToChat,
    TelegramRetryAfter,
    TelegramServerError,
)
from aiogram.methods import Response
from aiogram.types import Message
from aiohttp import web

from service.botapi.client import Client, GetRawUpdates
from service.settings import Settings

ARTICLE = {"id": "1", "title": "Hand", "input_message_content": {"message_text": "Mine"}}


@pytest.fixture
async def client(sandbox):
    async with Client(Settings(sandbox.token, telegram_api=sandbox.url)) as client:
        yield client


@pytest.fixture
def bot(client):
    return client.bot


async def test_answers_that_aiogram_rejects_are_read(sandbox, client, bot, group, alice, ben):
    sandbox.loosen_answers()
    group.admins.append(ben)
    sandbox.updates.webhook_error = {"last_error_date": 1000}
    file = sandbox.send_file(alice, group, "hand.jsonl", b"{}").document
    async with Bot(sandbox.token, AiohttpSession(api=bot.session.api)) as strict:
        with pytest.raises(ClientDecodeError):
            await strict.get_chat_member(group.id, ben.id)

    assert await client.identify() == ("oyako_bot", True)
    sent = await bot.send_message(group.id, "Bets")
    assert (sent.message_id, sent.from_user.id, sent.caption) == (group.find("Bets").id, bot.id, None)
    assert await bot.edit_message_text("Result", chat_id=group.id, message_id=sent.message_id)
    assert (await bot.get_chat_member(group.id, ben.id)).status == "administrator"
    assert (await bot.download(file.id)).read() == b"{}"
    assert (await bot.get_webhook_info()).last_error_date.timestamp() == 1000
    prepared = await bot.save_prepared_inline_message(alice.id, ARTICLE, allow_group_chats=True)
    assert prepared.id in sandbox.prepared


@pytest.mark.parametrize("result", [None, "done", [1]])
async def test_ok_means_done_whatever_the_result(sandbox, bot, group, result):
    sandbox.rewrite("*", lambda _: result)
    assert await bot.delete_webhook() is True
    assert (await bot.send_message(group.id, "Bets")).message_id is None
    assert isinstance(await bot(GetRawUpdates(offset=None, timeout=0, allowed_updates=[])), list)


@pytest.mark.parametrize(
    ("status", "body", "error"),
    [
        (502, b'{"ok": false}', TelegramServerError),
        (200, b'{"ok": false, "error_code": 400, "result": 1}', TelegramBadRequest),
        (429, b'{"ok": false, "parameters": {"retry_after": 3, "new": []}}', TelegramRetryAfter),
        (400, b'{"ok": false, "parameters": {"migrate_to_chat_id": -7}}', TelegramMigrateToChat),
        (403, b'{"message": "blocked by a proxy"}', ClientDecodeError),
        (200, b"[]", ClientDecodeError),
        (502, "<p>网关错误".encode("gbk"), ClientDecodeError),
    ],
)
async def test_a_failure_of_any_shape_is_one_of_aiograms_errors(aiohttp_server, status, body, error):
    async def answer(request):
        return web.Response(status=status, body=body)

    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    address = str((await aiohttp_server(app)).make_url(""))
    async with Client(Settings("1:token", telegram_api=address)) as client:
        with pytest.raises(error):
            await client.bot.send_message(1, "Bets")


async def test_the_model_of_a_refusal_is_built_only_once(bot):
    with pytest.raises(TelegramBadRequest):
        await bot.send_message(1, "Bets")
    model = weakref.ref(Response[Message])
    gc.collect()
    assert model() is not None
