"""One person's command or tap: who, where, and how to answer them."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from aiogram.exceptions import AiogramError

from service.bot.inbox import REPEAT_SECONDS
from service.bot.incoming import Message
from service.outbox import Keyboard, Say, enqueue_reply
from service.rooms.people import Person
from service.rooms.room import Room
from service.services import Services
from service.store.answer import Answer, Once
from service.tables.commands import Command, Request
from service.texts import Html, Texts, lines

_MAX_TOAST_CHARACTERS = 200
_ADMIN_LOOKUP_SECONDS = 3
_SHOWN_BY_THE_TABLE = frozenset(
    {
        "ok",
        "opened",
        "bet",
        "withdrawn",
        "dealt",
        "roll_won",
        "roll_lost",
        "roll_tied",
        "roll_waits",
        "closed",
    }
)
"""A typed command with one of these outcomes needs no reply, which spares the group's rate."""
_NEEDS_READING = frozenset({"seated_unreachable", "cannot_sit", "cannot_cover", "closing", "left_mid_hand"})


@dataclass
class Toast:
    """The answer to a tap, which only the tapper sees and which costs nothing of the chat's rate."""

    text: str | None = None
    alert: bool = False
    url: str | None = None


@dataclass
class Visit:
    services: Services
    wake: Callable[[str], None]
    """Tells the post office of a job in a partition."""
    key: str
    person: Person
    room: Room
    message: Message
    """What they wrote, or the bot's message that they tapped."""
    toast: Toast | None
    """None for a typed command."""
    argument: str = ""
    heading: Html | None = None
    """A line above the reply, if it is about another room than this chat's."""

    @property
    def in_group(self) -> bool:
        return self.message.chat.is_group

    @property
    def once(self) -> Once:
        return Once(self.key, REPEAT_SECONDS)

    @property
    def texts(self) -> Texts:
        """For what the whole chat will read."""
        return Texts(self.room.settings.language if self.in_group else self.person.language)

    @property
    def own_texts(self) -> Texts:
        return Texts(self.person.language)

    def request(self, command: Command) -> Request:
        return Request(self.person, command, is_present=self.in_group)

    async def reply(self, text: Html, keyboard: Keyboard | None = None, *, in_place: bool = False) -> None:
        """`in_place` edits the message that was tapped, once for a whole burst of taps."""
        parlour, message = self.services.parlour, self.message
        quoted = message.message_id if self.in_group and self.toast is None else None
        replaced = message.message_id if in_place and self.toast else None
        say = Say(
            f"page:{message.chat.id}:{replaced}" if replaced else f"say:{self.key}",
            message.chat.id,
            lines(self.heading, text),
            message.topic,
            quoted,
            keyboard or [],
            replaced,
        )
        self.wake(await enqueue_reply(parlour.redis, say, parlour.pace.now()))

    async def answer(self, answer: Answer) -> None:
        if self.toast:
            text = (
                None
                if answer.reason in ("ok", "opened")
                else self.own_texts(answer.text_key, **answer.details)
            )
            self.pop_up(text, alert=answer.reason in _NEEDS_READING)
        elif answer.refused or answer.reason not in _SHOWN_BY_THE_TABLE:
            # Replies may be merged into one message, so each says whom it is for.
            name = self.texts.html("bot.addressee", name=self.person.name) if self.in_group else None
            gap = "" if name and name.endswith("：") else " "  # A full-width colon brings its own.
            await self.reply(lines(name, self.texts(answer.text_key, **answer.details), separator=gap))

    def pop_up(self, text: str | None, *, alert: bool = True) -> None:
        assert self.toast
        if isinstance(text, Html):
            text = html.unescape(re.sub("<[^>]+>", "", text))
        while text and len(text.encode("utf-16-le")) > 2 * _MAX_TOAST_CHARACTERS:
            text = text[:-2] + "…"
        self.toast.text, self.toast.alert = text, alert

    async def is_admin(self) -> bool | None:
        """None if Telegram won't say, as it needn't to a bot that is no admin itself."""
        if not self.in_group:
            return self.room.owner == self.person.id
        try:
            member = await self.services.bot.get_chat_member(
                self.message.chat.id, self.person.user, request_timeout=_ADMIN_LOOKUP_SECONDS
            )
        except AiogramError:
            return None
        return member.status in ("creator", "administrator")
