"""Sends, edits and deletes the messages of one chat, within its rate limit."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiogram.methods import DeleteMessage, EditMessageText, SendDocument, SendMessage, TelegramMethod
from aiogram.types import BufferedInputFile, Message
from msgspec import Struct
from msgspec.structs import replace

from service.botapi import threads
from service.botapi.conversion import markup
from service.redis_errors import REDIS_TROUBLE
from service.rooms import directory
from service.store import keys
from service.store.connection import call
from service.store.transaction import pack, unpack
from service.tables.messages import Panel, Post, Say
from service.tables.table_store import TableStore
from service.telegram import dates
from service.telegram.drawing.message import Drawing
from service.telegram.rate_limits import ChatLimiter
from service.telemetry import metrics
from service.texts import Html

T = TypeVar("T")

_LIVE_POST_SECONDS = 7 * 24 * 3600
_FINAL_POST_SECONDS = 3600
_MESSAGE_GONE = ("message to edit not found", "message can't be edited", "MESSAGE_ID_INVALID")
_TOPIC_GONE = ("message thread not found", "TOPIC_CLOSED", "TOPIC_DELETED")


class Shown(Struct, frozen=True, array_like=True):
    """A post's message."""

    chat: int
    message: int
    """0 if it has none."""
    digest: bytes
    first: int = 0
    last: int = 0
    """With `first`, the rounds that a dice table's message holds."""


class Sender:
    def __init__(self, bot: Bot, table_store: TableStore, chat: int, limiter: ChatLimiter) -> None:
        self._bot, self._table_store, self._store = bot, table_store, table_store.store
        self._redis, self.chat, self.limiter = table_store.store.redis, chat, limiter

    async def say(self, say: Say) -> None:
        if not (say.replaces and await self._edit(say.replaces, Drawing(Html(say.html), say.keyboard))):
            method = partial(SendMessage, text=say.html, reply_markup=markup(say.keyboard))
            await self._send(method, say.topic, say.reply_to)

    async def send_file(self, name: str, content: bytes, caption: Html, topic: int | None) -> None:
        document = BufferedInputFile(content, name)
        await self._send(
            partial(SendDocument, document=document, caption=caption, disable_notification=True), topic
        )

    async def show(self, post: Post | Panel, drawing: Drawing, topic: int | None, *, anew: bool) -> None:
        """Makes the post's message say this: by doing nothing, by an edit, or by a new message."""
        shown = await self.shown(post)
        old = shown.message if shown else 0
        digest = hashlib.sha256(pack((str(drawing.html), drawing.keyboard))).digest()[:8]
        is_moved = anew or drawing.moves_down
        if old and not is_moved and shown and (shown.digest == digest or await self._edit(old, drawing)):
            message = old
        else:
            method = partial(
                SendMessage,
                text=drawing.html,
                reply_markup=markup(drawing.keyboard),
                disable_notification=drawing.is_quiet and not anew,
            )
            message = await self._send(method, topic)
        await self.note(post, Shown(self.chat, message, digest, *drawing.rounds), is_final=drawing.is_final)
        if old and is_moved:
            await self._delete(old)
        if drawing.replaces and (replaced := await self.shown(drawing.replaces)):
            await self._delete(replaced.message)
            await call(self._redis, "DEL", _key(drawing.replaces))

    async def shown(self, post: Post | Panel) -> Shown | None:
        stored = await call(self._redis, "GET", _key(post))
        shown = unpack(stored, Shown) if stored else None
        # A group that was upgraded has a new id, under which its old messages can't be edited.
        return replace(shown, message=0, first=shown.last) if shown and shown.chat != self.chat else shown

    async def note(self, post: Post | Panel, shown: Shown, *, is_final: bool = False) -> None:
        lifetime = _FINAL_POST_SECONDS if is_final else _LIVE_POST_SECONDS
        await call(self._redis, "SET", _key(post), pack(replace(shown, chat=self.chat)), "EX", lifetime)

    async def _delete(self, message: int) -> None:
        """Deletes a message. Telegram's limits are on sending and editing, so this isn't counted."""
        with suppress(AiogramError):  # It only leaves an old message behind, whose buttons are refused.
            await self._bot(DeleteMessage(chat_id=self.chat, message_id=message))

    async def _send(
        self, method: Callable[..., TelegramMethod[Message]], topic: int | None, reply_to: int | None = None
    ) -> int:
        """Sends a message, and returns its id.

        What can't go to its topic goes to the chat itself, and the topic's tables move there with it.
        """
        try:
            sent = await self._call(method(chat_id=self.chat, **threads.placement(topic, reply_to)))
        except TelegramBadRequest as error:
            if topic is None or not any(reason in error.message for reason in _TOPIC_GONE):
                raise
            if room := await directory.room_id(self._store, self.chat):
                await self._table_store.leave_topic(room, topic)
            return await self._send(method, None)
        if isinstance(sent.date, datetime):
            with suppress(*REDIS_TROUBLE):
                await dates.note(self._store, int(sent.date.timestamp()))
        return sent.message_id or 0

    async def _edit(self, message: int, drawing: Drawing) -> bool:
        """Edits a message. False if it is gone."""
        keyboard = markup(drawing.keyboard)
        try:
            await self._call(
                EditMessageText(
                    chat_id=self.chat, message_id=message, text=drawing.html, reply_markup=keyboard
                )
            )
        except TelegramBadRequest as error:
            if any(reason in error.message for reason in _MESSAGE_GONE):
                return False
            if "message is not modified" not in error.message:
                raise
        return True

    async def _call(self, method: TelegramMethod[T]) -> T:
        await self.limiter.wait_for_room()
        self.limiter.spend()
        await self.limiter.save()
        try:
            return await self._bot(method)
        except AiogramError as error:
            metrics.TELEGRAM_ERRORS.labels(type(error).__name__).inc()
            raise
        finally:
            self.limiter.answered()
            with suppress(*REDIS_TROUBLE):
                await self.limiter.save()


def _key(post: Post | Panel) -> str:
    return keys.post(post.table if isinstance(post, Post) else post.room, post.name)
