"""Turns each update into a context, and hands it to its handler."""

from collections.abc import Callable
from contextlib import suppress

from aiogram.exceptions import AiogramError
from cachetools import TTLCache
from msgspec.structs import replace

from engine.refusal import Refusal
from service.botapi import threads
from service.records import pasted
from service.rooms import directory, people
from service.services import Services
from service.store.answer import Answer
from service.store.job_queue import Button, Say, enqueue_reply
from service.tasks import Tasks
from service.telegram import buttons, dates, inline, typed
from service.telegram.context import Context, Toast
from service.telegram.game_chat import Chats
from service.telegram.handlers import commands_of, membership, moves_of, tables
from service.telegram.inbox import Received
from service.telegram.incoming import Message, Tap, User
from service.telegram.typed import Typed
from service.texts import Texts, language_of
from service.throttle import Throttle

ACTIONS_PER_SECOND = 3
ACTIONS_BURST = 30
FRESH_SECONDS = 60
"""A move that Telegram has kept for longer than this, as it does while the bot is down, isn't made."""
_MAX_COMMAND_BYTES = 48
"""Of a button's 64."""
_LOOKUP_SECONDS = 3
_OUT_OF_TURN = ("verify",)
"""Commands that may be slow and change nothing, so the chat's next moves needn't wait for them."""


class Router:
    def __init__(self, services: Services, chats: Chats, tasks: Tasks, wake: Callable[[str], None]) -> None:
        self._services, self._store, self._tasks, self._wake = services, services.store, tasks, wake
        self._chats, self._commands, self._moves = chats, commands_of(chats), moves_of(chats)
        self._throttle = Throttle(ACTIONS_PER_SECOND * services.store.pace.speed, ACTIONS_BURST)
        self._scoldings = Throttle(1 / 30, 1)
        self._has_channel: TTLCache[int, bool] = TTLCache(10_000, 3600)

    async def handle(self, received: Received) -> None:
        update = received.update
        if update.message:
            await membership.notice_message(self._services, update.message)
            with suppress(Refusal):  # Somebody who is being erased, whose farewell is on its way.
                await self._read(update.message, f"u{update.update_id}")
        elif update.callback_query:
            toast = await self._tapped(update.callback_query)
            self._tasks.spawn(self._answer_tap(update.callback_query, toast))
        elif update.inline_query and self._throttle.allows(update.inline_query.sender.id):
            self._tasks.spawn(inline.answer(self._services, update.inline_query))
        elif update.my_chat_member:
            await membership.bot_moved(self._services, self._chats, update.my_chat_member)
        elif update.chat_member:
            await membership.member_moved(self._services, update.chat_member)

    async def _read(self, message: Message, key: str) -> None:
        if not (message.chat.is_group or message.chat.type == "private") or message.via_bot:
            return
        command = typed.command(message.text or message.caption, self._services.links.bot)
        if command is None and not message.chat.is_group:
            command = _meant(message)
        if command is None:
            return
        if not message.is_own_words and command.name != "verify":
            if message.chat.is_group:
                return
            command = _meant(message) or Typed("help", "", True)
        if command.name not in self._commands:
            if message.chat.is_group and not command.is_addressed:
                return  # Probably another bot's.
            command = Typed("help", "", True)
        message = await self._placed(message)
        if message.direct_messages_topic:
            await self._offer_private_chat(message, key)
        elif message.author is None:
            await self._offer_button(message, command, key)
        elif self._throttle.allows(message.author.id):
            context = await self._visit(message.author, message, key, None)
            if command.name in self._moves and await self._is_stale(context, command):
                return
            handling = self._run(context, command)
            if command.name in _OUT_OF_TURN:
                self._tasks.spawn(handling)
            else:
                await handling
        elif self._scoldings.allows(message.author.id):
            context = await self._visit(message.author, message, key, None)
            await context.answer(Answer("too_fast", refused=True))

    async def _tapped(self, tap: Tap) -> Toast:
        texts = Texts(language_of(tap.sender.language_code))
        if not self._throttle.allows(tap.sender.id):
            return Toast(texts("refusal.too_fast"))
        owner, data = buttons.owned(tap.data)
        press, command = (
            buttons.pressed(data, self._services.table_store.flows.commands),
            typed.command(data, self._services.links.bot),
        )
        if tap.message is None or not (press or (command and command.name in self._commands)):
            return Toast(texts("refusal.stale"))
        toast, message = Toast(), await self._placed(tap.message)
        try:
            context = await self._visit(tap.sender, message, f"q{tap.id}", toast, tap.chat_instance)
        except Refusal as refusal:
            return Toast(texts(Answer.of(refusal).text_key, **refusal.details))
        if owner not in (None, context.person.id):
            return Toast(texts("refusal.not_yours"))
        if press:
            answer = await tables.press(context, press)
            if answer.refused:
                await self._notice(context)
            await context.answer(answer)
        elif command:
            await self._run(context, command)
        return toast

    async def _is_stale(self, context: Context, command: Typed) -> bool:
        """If so, they are told, with a button that makes the move now."""
        if not context.message.date:
            return False
        context.sent = await dates.moment(self._store, context.message.date)
        if self._store.pace.now() - context.sent <= FRESH_SECONDS * 1000:
            return False
        # One answer for each person and command, however many of them have piled up.
        context.key = f"stale:{context.message.chat.id}:{context.person.id}:{command.name}"
        text = context.texts.html("bot.stale", name=await context.name(), command=f"/{command.name}")
        await context.reply(text, [[buttons.only_for(context.person.id, _button(command))]])
        return True

    async def _notice(self, context: Context) -> None:
        """Whatever somebody does in a group shows that they are in it, even if it is refused."""
        if context.in_group:
            await self._services.table_store.notice(context.room.id, context.person.id)

    async def _placed(self, message: Message) -> Message:
        chat = message.chat.id
        if not (message.chat.is_group and message.is_deep_in_thread):
            return message
        if chat not in self._has_channel:
            with suppress(AiogramError):
                found = await self._services.bot.get_chat(chat, request_timeout=_LOOKUP_SECONDS)
                self._has_channel[chat] = found.linked_chat_id is not None
        return replace(message, is_comment=self._has_channel.get(chat, False))

    async def _run(self, context: Context, command: Typed) -> None:
        context.argument = command.argument
        await self._notice(context)
        try:
            answer = await self._commands[command.name](context)
        except Refusal as refusal:
            answer = Answer.of(refusal)
        if answer:
            await context.answer(answer)

    async def _visit(
        self, user: User, message: Message, key: str, toast: Toast | None, chat_instance: str | None = None
    ) -> Context:
        redis, chat = self._store.redis, message.chat
        person = await people.meet(redis, user.id, user.first_name, user.language_code)
        if chat.is_group:
            room = await directory.group_room(
                self._store, chat.id, chat.title, person.language, chat_instance
            )
            if not (chat.is_forum or message.is_topic_message):  # Its topics may have been switched off.
                for topic in {table.topic for table in room.tables}:
                    if topic and threads.is_forum_topic(topic):
                        await self._services.table_store.leave_topic(room.id, topic)
        else:
            person = person if person.reachable else await people.set_reachable(redis, person.id, True)
            room = await directory.own_room(self._store, person)
        return Context(self._services, self._chats, self._wake, key, person, room, message, toast)

    async def _offer_button(self, message: Message, command: Typed, key: str) -> None:
        """An anonymous admin or a channel can't own a wallet, but a tap shows who they are."""
        chat = message.chat
        if not chat.is_group or not self._throttle.allows(chat.id):
            return
        texts = Texts((await directory.group_room(self._store, chat.id, chat.title, "en")).settings.language)
        keyboard = [[_button(command)]]
        say = Say(
            f"say:{key}", chat.id, texts.html("bot.anonymous"), message.topic, message.message_id, keyboard
        )
        self._wake(await enqueue_reply(self._store.redis, say, self._store.pace.now()))

    async def _offer_private_chat(self, message: Message, key: str) -> None:
        """A channel's direct messages look private, but would be one room for everybody who writes there."""
        if not (message.author and self._throttle.allows(message.author.id)):
            return
        texts = Texts(language_of(message.author.language_code))
        keyboard = [[Button(texts("bot.button.private_chat"), url=self._services.links.start("play"))]]
        say = Say(f"say:{key}", message.chat.id, texts.html("bot.not_here"), message.topic, keyboard=keyboard)
        self._wake(await enqueue_reply(self._store.redis, say, self._store.pace.now()))

    async def _answer_tap(self, tap: Tap, toast: Toast) -> None:
        with suppress(AiogramError):  # A tap may be too old to answer. Its move stands all the same.
            await self._services.bot.answer_callback_query(tap.id, toast.text, toast.alert, toast.url)


def _button(command: Typed) -> Button:
    words = f"{command.name} {command.argument}".strip()
    words = words if len(words.encode()) < _MAX_COMMAND_BYTES else command.name
    return buttons.command_button(f"/{words}", words)


def _meant(message: Message) -> Typed | None:
    """In a private chat, everything is meant for the bot."""
    text = message.text or message.caption
    if message.document or pasted.links_in(
        " ".join([text, *(entity.url or "" for entity in message.entities)])
    ):
        return Typed("verify", text, True)
    return Typed("help", "", True) if message.text else None
