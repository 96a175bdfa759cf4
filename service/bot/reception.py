"""Turns each update into a visit, and hands it to its handler."""

from collections.abc import Callable
from contextlib import suppress

from aiogram.exceptions import AiogramError
from cachetools import LRUCache

from engine.refusal import Refusal
from service.bot import buttons, inline, typed
from service.bot.handlers import COMMANDS, membership, tables
from service.bot.inbox import Received
from service.bot.incoming import Message, Tap, User
from service.bot.typed import Typed
from service.bot.visit import Toast, Visit
from service.outbox import Say, enqueue_reply
from service.rooms import directory, people
from service.services import Services
from service.store.answer import Answer
from service.tables.commands import Adjust
from service.tasks import Tasks
from service.texts import Texts, language_of
from service.throttle import Throttle

ACTIONS_PER_SECOND = 3
ACTIONS_BURST = 30
DOUBLE_TAP_MS = 400
_MAX_DATA_BYTES = 64
_OUT_OF_TURN = ("verify",)
"""Commands that may be slow and change nothing, so the chat's next moves needn't wait for them."""


class Reception:
    def __init__(self, services: Services, tasks: Tasks, wake: Callable[[str], None]) -> None:
        self._services, self._parlour, self._tasks, self._wake = services, services.parlour, tasks, wake
        self._throttle = Throttle(ACTIONS_PER_SECOND * services.parlour.pace.speed, ACTIONS_BURST)
        self._scoldings = Throttle(1 / 30, 1)
        self._last_taps: LRUCache[int, tuple[str, int, str]] = LRUCache(10_000)

    async def handle(self, received: Received) -> None:
        update = received.update
        if update.message:
            await membership.notice_message(self._services, update.message)
            await self._read(update.message, f"u{update.update_id}")
        elif update.callback_query:
            toast = await self._tapped(update.callback_query, received.at)
            self._tasks.spawn(self._answer_tap(update.callback_query, toast))
        elif update.inline_query and self._throttle.allows(update.inline_query.sender.id):
            self._tasks.spawn(inline.answer(self._services, update.inline_query))
        elif update.my_chat_member:
            await membership.bot_moved(self._services, update.my_chat_member, self._wake)
        elif update.chat_member and not update.chat_member.new_chat_member.is_in_chat:
            gone = update.chat_member.new_chat_member.user
            await membership.member_left(self._services, update.chat_member.chat, gone)

    async def _read(self, message: Message, key: str) -> None:
        if not (message.chat.is_group or message.chat.type == "private") or message.via_bot:
            return
        command = typed.command(message.text or message.caption, self._services.links.bot)
        if command is None and not message.chat.is_group:
            command = _meant(message)
        if command is None:
            return
        if command.name not in COMMANDS:
            if message.chat.is_group and not command.is_addressed:
                return  # Probably another bot's.
            command = Typed("help", "", True)
        if message.author is None:
            await self._offer_button(message, command, key)
        elif self._throttle.allows(message.author.id):
            handling = self._run(await self._visit(message.author, message, key, None), command)
            if command.name in _OUT_OF_TURN:
                self._tasks.spawn(handling)
            else:
                await handling
        elif self._scoldings.allows(message.author.id):
            visit = await self._visit(message.author, message, key, None)
            await visit.answer(Answer("too_fast", refused=True))

    async def _tapped(self, tap: Tap, at: int) -> Toast:
        texts = Texts(language_of(tap.sender.language_code))
        if not self._throttle.allows(tap.sender.id):
            return Toast(texts("refusal.too_fast"))
        press, command = buttons.pressed(tap.data), typed.command(tap.data, self._services.links.bot)
        if tap.message is None or not (press or (command and command.name in COMMANDS)):
            return Toast(texts("refusal.stale"))
        key = self._tap_key(tap, at) if press and isinstance(press.command, Adjust) else f"q{tap.id}"
        toast = Toast()
        visit = await self._visit(tap.sender, tap.message, key, toast, tap.chat_instance)
        if press:
            await visit.answer(await tables.press(visit, press))
        elif command:
            await self._run(visit, command)
        return toast

    def _tap_key(self, tap: Tap, at: int) -> str:
        """A double tap on a button that adds to a bet shares one key, and so counts once."""
        data, then, key = self._last_taps.get(tap.sender.id, ("", 0, ""))
        if data != tap.data or at - then > DOUBLE_TAP_MS:
            key = f"q{tap.id}"
            self._last_taps[tap.sender.id] = (tap.data, at, key)
        return key

    async def _run(self, visit: Visit, command: Typed) -> None:
        visit.argument = command.argument
        try:
            answer = await COMMANDS[command.name](visit)
        except Refusal as refusal:
            answer = Answer.of(refusal)
        if answer:
            await visit.answer(answer)

    async def _visit(
        self, user: User, message: Message, key: str, toast: Toast | None, chat_instance: str | None = None
    ) -> Visit:
        redis, chat = self._parlour.redis, message.chat
        person = await people.meet(redis, user.id, user.first_name, user.language_code)
        if chat.is_group:
            room = await directory.group_room(
                self._parlour, chat.id, chat.title, person.language, chat_instance
            )
        else:
            person = person if person.reachable else await people.set_reachable(redis, person.id, True)
            room = await directory.own_room(self._parlour, person)
        return Visit(self._services, self._wake, key, person, room, message, toast)

    async def _offer_button(self, message: Message, command: Typed, key: str) -> None:
        """An anonymous admin or a channel can't own a wallet, but a tap shows who they are."""
        chat = message.chat
        if not chat.is_group or not self._throttle.allows(chat.id):
            return
        texts = Texts(
            (await directory.group_room(self._parlour, chat.id, chat.title, "en")).settings.language
        )
        words = f"{command.name} {command.argument}".strip()
        words = words if len(words.encode()) < _MAX_DATA_BYTES else command.name
        keyboard = [[buttons.command_button(f"/{words}", words)]]
        say = Say(
            f"say:{key}", chat.id, texts.html("bot.anonymous"), message.topic, message.message_id, keyboard
        )
        self._wake(await enqueue_reply(self._parlour.redis, say, self._parlour.pace.now()))

    async def _answer_tap(self, tap: Tap, toast: Toast) -> None:
        with suppress(AiogramError):  # A tap may be too old to answer. Its move stands all the same.
            await self._services.bot.answer_callback_query(tap.id, toast.text, toast.alert, toast.url)


def _meant(message: Message) -> Typed | None:
    """In a private chat, everything is meant for the bot."""
    if message.document or "/r/" in message.text:
        return Typed("verify", message.text, True)
    return Typed("help", "", True) if message.text else None
