"""The messages that people write, forward and edit, and which of them reach the bot."""

import time
from typing import Any

from msgspec.structs import replace

from service.sandbox import wire
from service.sandbox.cast import Cast
from service.sandbox.content import MAX_CAPTION, MAX_TEXT, typed
from service.sandbox.errors import Impossible
from service.sandbox.markup import utf16_length
from service.sandbox.model import TELEGRAM, Attachment, Chat, Content, Json, Message, Origin, Person

Topic = str | int | None  # A name or an id; None is General.

OTHER_BOT_ID = 7_100_000_000


class Writing(Cast):
    def say(
        self,
        person: Person,
        chat: Chat,
        text: str,
        *,
        topic: Topic = None,
        reply_to: Message | None = None,
        html: bool = False,
        age: float = 0,
        anonymous: bool = False,
        as_channel: str | None = None,
        forwarded_from: Person | None = None,
        via: str | None = None,
        extra: Json | None = None,
    ) -> Message:
        """Sends a text.

        `html` reads formatting such as <code> from it. With an `age`, it has waited that many seconds for the
        bot. `via` is the username of an inline bot. `extra` holds further fields of the Bot API's Message.
        """
        if anonymous and person not in chat.admins:
            raise Impossible(f"{person.name} is no admin of {chat.title}, so can't write anonymously")
        date = int(time.time() - age)
        return self._write(
            person,
            chat,
            self._content(text, html=html),
            topic,
            reply_to,
            date=date,
            anonymous=anonymous,
            channel=as_channel,
            origin=forwarded_from and Origin(forwarded_from, date - 60),
            via_bot=bool(via)
            and (via == self.username or Person(OTHER_BOT_ID, "Bot", None, via, is_bot=True)),
            extra=extra or {},
        )

    def send_file(
        self, person: Person, chat: Chat, name: str, data: bytes, *, caption: str = "", topic: Topic = None
    ) -> Message:
        if not data:
            raise Impossible("Telegram doesn't send empty files")
        content = self._content(caption, is_caption=True)
        return self._write(person, chat, content, topic, document=Attachment("document", name, data))

    def send_voice(
        self, person: Person, chat: Chat, ogg: bytes, seconds: int, *, topic: Topic = None
    ) -> Message:
        """`seconds` is only what the sender's client says."""
        note = Attachment("voice", "voice.ogg", ogg, seconds=seconds)
        return self._write(person, chat, Content(), topic, document=note)

    def forward(
        self, person: Person, chat: Chat, message: Message, *, topic: Topic = None, hidden: bool = False
    ) -> Message:
        """Forwards a message to this chat. With `hidden`, its author lets only their name be shown."""
        if message.deleted or message.only_for or person not in self.chats[message.chat_id].members:
            raise Impossible(f"{person.name} can't forward this message")
        origin = message.origin or Origin(message.sender or self.bot, message.date, hidden)
        keeps_buttons = all(button.url for button in message.buttons)
        content = message.content if keeps_buttons else replace(message.content, keyboard=[])
        return self._write(
            person, chat, content, topic, origin=origin, document=message.document, via_bot=message.via_bot
        )

    def edit(self, message: Message, text: str) -> None:
        """Changes a person's own text or caption, which reaches the bot as `edited_message`."""
        if message.from_bot or message.deleted or message.origin or message.via_bot:
            raise Impossible("People can edit only what they typed themselves")
        message.replace(self._content(text, is_caption=message.document is not None))
        self._deliver("edited_message", message)

    def channel_post(self, chat: Chat, text: str, channel: str = "News") -> Message:
        """A linked channel's post, as Telegram copies it to the group. Replies to it are its comments."""
        if chat.type != "supergroup":
            raise Impossible("Only a supergroup can hold a channel's comments")
        return self._deliver("message", self.post(chat, TELEGRAM, self._content(text), channel=channel))

    def add_bot(self, person: Person, chat: Chat, start: str | None = "") -> None:
        """Adds the bot by a `startgroup` link with this parameter, or with None from the list of members."""
        if not chat.has_bot:
            self.set_bot_status(chat, "member", person)
            self.notify(chat, person, new_chat_members=[wire.user(self.bot)])
        if start is not None:
            self.say(person, chat, f"/start@{self.username} {start}")

    def _content(self, text: str, *, html: bool = False, is_caption: bool = False) -> Content:
        content = typed(text, self.origin, formatted=html)
        least, most = (0, MAX_CAPTION) if is_caption else (1, MAX_TEXT)
        if not least <= utf16_length(content.text) <= most:
            raise Impossible(f"A {'caption' if is_caption else 'message'} has {least} to {most} characters")
        return content

    def _write(
        self,
        person: Person,
        chat: Chat,
        content: Content,
        topic: Topic,
        reply_to: Message | None = None,
        **details: Any,
    ) -> Message:
        if person not in chat.members or chat.migrated_to:
            raise Impossible(f"{person.name} can't write in {chat!r}")
        topic_id, thread = _place(person, chat, topic, reply_to)
        if chat.is_closed(topic_id) and person not in chat.admins:
            raise Impossible("This topic is closed")
        chat.started = True
        replied = reply_to.id if reply_to and not reply_to.only_for else None
        message = self.post(chat, person, content, topic=topic_id, thread=thread, reply_to=replied, **details)
        return self._deliver("message", message)

    def _deliver(self, kind: str, message: Message) -> Message:
        chat = self.chats[message.chat_id]
        if self._bot_hears(chat, message):
            self.updates.emit(kind, wire.message(message, chat, self.bot))
        self.changes.announce()
        return message

    def _bot_hears(self, chat: Chat, message: Message) -> bool:
        if not chat.has_bot:
            return False
        if not chat.privacy or chat.bot_status == "administrator":
            return True
        replied = chat.message(message.reply_to)
        addressed = message.command.lower().endswith(f"@{self.username}")
        return bool(addressed or message.via_bot is True or (replied and replied.from_bot))


def _place(
    person: Person, chat: Chat, topic: Topic, reply_to: Message | None
) -> tuple[int | None, int | None]:
    """The topic that a person's message lands in, or else its thread of replies."""
    if chat.is_direct_messages:
        return person.id, None
    if reply_to:
        return reply_to.topic, chat.thread_under(reply_to)
    found = (chat.former_topics | chat.topics).get(topic, 0) if isinstance(topic, str) else topic
    if found in chat.former_topics.values():
        return None, found
    if found is not None and found not in chat.topics.values():
        raise Impossible(f"{chat.title} has no topic {topic!r}")
    return found, None
