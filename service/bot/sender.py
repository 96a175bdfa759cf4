"""Calls that put something in one chat, each counted against its budget."""

import hashlib
from contextlib import suppress
from typing import TypeVar

from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiogram.methods import DeleteMessage, EditMessageText, SendDocument, SendMessage, TelegramMethod
from aiogram.types import BufferedInputFile, ReplyParameters
from msgspec import Struct

from service import metrics
from service.bot.budget import Budget
from service.bot.client import markup
from service.bot.drawing.parts import Drawing
from service.outbox import Panel, Post, Say
from service.services import Services
from service.store import keys
from service.store.connection import REDIS_TROUBLE, call
from service.store.transaction import pack, unpack
from service.texts import Html

T = TypeVar("T")

_LIVE_POST_SECONDS = 7 * 24 * 3600
_FINAL_POST_SECONDS = 3600
_GONE = ("message to edit not found", "message can't be edited")


class _Shown(Struct, frozen=True, array_like=True):
    chat: int
    message: int
    digest: bytes


class Sender:
    def __init__(self, services: Services, chat: int, budget: Budget) -> None:
        self._bot, self._redis, self._chat, self._budget = services.bot, services.parlour.redis, chat, budget

    async def say(self, say: Say, file: tuple[str, bytes] | None = None) -> None:
        if say.replaces and await self._edit(say.replaces, Drawing(Html(say.html), say.keyboard)):
            return
        reply = (
            ReplyParameters(message_id=say.reply_to, allow_sending_without_reply=True)
            if say.reply_to
            else None
        )
        if file:
            document = BufferedInputFile(file[1], file[0])
            await self._call(
                SendDocument(
                    chat_id=self._chat,
                    document=document,
                    caption=say.html,
                    message_thread_id=say.topic,
                    disable_notification=True,
                )
            )
        else:
            await self._call(
                SendMessage(
                    chat_id=self._chat,
                    text=say.html,
                    message_thread_id=say.topic,
                    reply_parameters=reply,
                    reply_markup=markup(say.keyboard),
                )
            )

    async def show(self, post: Post | Panel, drawing: Drawing, topic: int | None, *, anew: bool) -> None:
        """Makes the post's message say this: by doing nothing, by an edit, or by a new message."""
        shown = await self._shown(post)
        old = shown.message if shown else None
        digest = hashlib.sha256(pack((str(drawing.html), drawing.keyboard))).digest()[:8]
        if old and not anew and shown and shown.digest == digest:
            return
        if old and not anew and await self._edit(old, drawing):
            message = old
        else:
            message = await self._send(drawing, topic, silent=drawing.is_quiet and not anew)
        lifetime = _FINAL_POST_SECONDS if drawing.is_final else _LIVE_POST_SECONDS
        await call(self._redis, "SET", _key(post), pack(_Shown(self._chat, message, digest)), "EX", lifetime)
        if old and anew:
            await self._delete(old)
        if drawing.replaces and (replaced := await self._shown(drawing.replaces)):
            await self._delete(replaced.message)
            await call(self._redis, "DEL", _key(drawing.replaces))

    async def _shown(self, post: Post | Panel) -> _Shown | None:
        stored = await call(self._redis, "GET", _key(post))
        shown = unpack(stored, _Shown) if stored else None
        # A group that was upgraded has a new id, under which its old messages can't be edited.
        return shown if shown and shown.chat == self._chat else None

    async def _delete(self, message: int) -> None:
        with suppress(AiogramError):  # It only leaves an old message behind, whose buttons are refused.
            await self._call(DeleteMessage(chat_id=self._chat, message_id=message))

    async def _send(self, drawing: Drawing, topic: int | None, *, silent: bool) -> int:
        method = SendMessage(
            chat_id=self._chat,
            text=drawing.html,
            message_thread_id=topic,
            reply_markup=markup(drawing.keyboard),
            disable_notification=silent,
        )
        return (await self._call(method)).message_id

    async def _edit(self, message: int, drawing: Drawing) -> bool:
        """False if the message is gone."""
        keyboard = markup(drawing.keyboard)
        try:
            await self._call(
                EditMessageText(
                    chat_id=self._chat, message_id=message, text=drawing.html, reply_markup=keyboard
                )
            )
        except TelegramBadRequest as error:
            if any(reason in error.message for reason in _GONE):
                return False
            if "message is not modified" not in error.message:
                raise
        return True

    async def _call(self, method: TelegramMethod[T]) -> T:
        self._budget.spend()
        await self._budget.save()
        try:
            return await self._bot(method)
        except AiogramError as error:
            metrics.TELEGRAM_ERRORS.labels(type(error).__name__).inc()
            raise
        finally:
            self._budget.answered()
            with suppress(*REDIS_TROUBLE):
                await self._budget.save()


def _key(post: Post | Panel) -> str:
    return keys.post(post.table if isinstance(post, Post) else post.room, post.name)
