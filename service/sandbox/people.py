"""What people do in Telegram, and the updates that the bot gets for it."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from service.sandbox import wire
from service.sandbox.content import MAX_TEXT, typed
from service.sandbox.errors import Impossible
from service.sandbox.launch import Launch, launch
from service.sandbox.markup import utf16_length
from service.sandbox.model import Attachment, Button, Chat, Content, Json, Message, Person, random_id
from service.sandbox.queries import InlineAnswer, InlineQuery, InlineResult, Tap, Toast
from service.sandbox.transcript import transcript
from service.sandbox.world import World

T = TypeVar("T")
Topic = str | int | None  # A name or an id; None is General.

PATIENCE = 10.0
MAX_NAME = 64
# Real ids no longer fit in 32 bits, and neither do these.
FIRST_USER_ID = 5_000_000_001
FIRST_GROUP_ID = -4_000_000_001
FIRST_SUPERGROUP_ID = -1_002_000_000_001


class People(World):
    def person(self, name: str, language: str | None = "en", username: str | None = None) -> Person:
        """A new person, with a private chat with the bot that they have yet to start."""
        if not 1 <= len(name.strip()) <= MAX_NAME:
            raise Impossible(f"A name has 1 to {MAX_NAME} characters")
        person = Person(FIRST_USER_ID + len(self.people), name.strip(), language, username)
        self.people.append(person)
        self.chats[person.id] = Chat(id=person.id, type="private", title=person.name, members=[person])
        self.changes.announce()
        return person

    def private(self, person: Person) -> Chat:
        return self.chats[person.id]

    def group(
        self,
        title: str,
        members: Sequence[Person],
        admins: Sequence[Person] = (),
        *,
        topics: Sequence[str] = (),
        forum: bool = False,
        basic: bool = False,
        privacy: bool = False,
        bot_admin: bool = False,
    ) -> Chat:
        """A supergroup that the bot is already in. Only a `basic` group can be upgraded later."""
        chat = Chat(
            id=(FIRST_GROUP_ID if basic else FIRST_SUPERGROUP_ID) - len(self.chats),
            type="group" if basic else "supergroup",
            title=title,
            members=list(dict.fromkeys([*members, *admins])),
            admins=list(admins),
            forum=forum or bool(topics),
            privacy=privacy,
            bot_status="administrator" if bot_admin else "member",
        )
        chat.topics = {name: chat.next_id() for name in topics}
        self.chats[chat.id] = chat
        self.changes.announce()
        return chat

    def join(self, person: Person, chat: Chat) -> None:
        chat.members.append(person)
        self.notify(chat, person, new_chat_members=[wire.user(person)])

    def say(
        self,
        person: Person,
        chat: Chat,
        text: str,
        *,
        topic: Topic = None,
        anonymous: bool = False,
        reply_to: Message | None = None,
    ) -> Message:
        if not 1 <= utf16_length(text.strip()) <= MAX_TEXT:
            raise Impossible(f"A message has 1 to {MAX_TEXT} characters")
        if anonymous and person not in chat.admins:
            raise Impossible(f"{person.name} is no admin of {chat.title}, so can't write anonymously")
        if reply_to:
            topic = reply_to.topic
        replied = reply_to.id if reply_to and not reply_to.only_for else None
        return self._write(person, chat, typed(text), topic, anonymous=anonymous, reply_to=replied)

    def send_file(
        self, person: Person, chat: Chat, name: str, data: bytes, *, caption: str = "", topic: Topic = None
    ) -> Message:
        if not data:
            raise Impossible("Telegram doesn't send empty files")
        return self._write(person, chat, typed(caption), topic, document=Attachment("document", name, data))

    async def ask(self, person: Person, chat: Chat, text: str, *, topic: Topic = None) -> Message:
        """Says something, and returns the next new message of the bot in that chat."""
        said = self.say(person, chat, text, topic=topic)
        return await self.until(
            lambda: next((m for m in chat.bot_messages if m.id > said.id and m.visible_to(person)), None),
            what=f"an answer to {text!r}",
        )

    async def tap(
        self,
        person: Person,
        message: Message,
        label: str | None = None,
        *,
        data: str | None = None,
        timeout: float = PATIENCE,
    ) -> Toast:
        """Taps a button, or sends any `data` as a client could, and returns the bot's answer."""
        tap = self.press(person, message, label, data=data)
        await self.until(lambda: tap.toast is not None, timeout, f"an answer to the tap on {label or data!r}")
        assert tap.toast is not None
        return tap.toast

    def press(
        self,
        person: Person,
        message: Message,
        label: str | None = None,
        *,
        data: str | None = None,
        age: float = 0,
    ) -> Tap:
        """Taps without waiting. With an `age`, the tap has already been queued for that many seconds."""
        chat = self.chats[message.chat_id]
        if person not in chat.members or message.only_for not in (None, person):
            raise Impossible(f"{person.name} can't see {message!r}")
        data = data if label is None else message.button(label).callback_data
        if data is None:
            raise Impossible(f"The button {label!r} sends nothing to the bot")
        tap = Tap(person, chat.id, at=time.monotonic() - age)
        self.taps[tap.id] = tap
        query: Json = {"id": tap.id, "from": wire.user(person), "chat_instance": chat.instance, "data": data}
        if message.inline_id:
            query["inline_message_id"] = message.inline_id
        elif message.deleted:
            query["message"] = {"chat": wire.chat(chat), "message_id": message.id, "date": 0}
        else:
            query["message"] = wire.message(message, chat)
        self.updates.emit("callback_query", query)
        return tap

    async def inline(
        self, person: Person, chat: Chat, text: str = "", *, offset: str = "", timeout: float = PATIENCE
    ) -> InlineAnswer:
        """Types `@bot text`. A cached answer, perhaps one made for someone else, keeps it from the bot."""
        for audience in (person, None):
            cached = self.inline_cache.get((audience, text, offset))
            if cached and cached.expires > time.monotonic():
                return cached
        query = InlineQuery(person, text, offset)
        self.inline_queries[query.id] = query
        asked = {"id": query.id, "from": wire.user(person), "query": text, "offset": offset}
        self.updates.emit("inline_query", asked | {"chat_type": "sender" if chat.is_private else chat.type})
        return await self.until(lambda: query.answer, timeout, f"an answer to the inline query {text!r}")

    def choose(
        self, person: Person, chat: Chat, answer: InlineAnswer, index: int = 0, *, topic: Topic = None
    ) -> Message:
        result = answer.results[index]
        message = self._write_result(person, chat, result, topic)
        chosen = {"result_id": result.id, "from": wire.user(person), "query": answer.query}
        self.updates.emit(
            "chosen_inline_result", chosen | wire.present({"inline_message_id": message.inline_id})
        )
        return message

    def share(self, person: Person, chat: Chat, prepared_id: str, *, topic: Topic = None) -> Message:
        """Sends a message that the bot saved with savePreparedInlineMessage."""
        prepared = self.prepared.get(prepared_id)
        if prepared is None or prepared.person != person or chat.type not in prepared.chat_types:
            raise Impossible(f"The bot prepared no such message for {person.name} to send to this chat")
        return self._write_result(person, chat, prepared.result, topic)

    def launch(
        self,
        person: Person,
        chat: Chat,
        target: Button | str,
        *,
        auth_date: int | None = None,
        theme: dict[str, str] | None = None,
    ) -> Launch:
        """Opens the Mini App from a button or a link in this chat."""
        if isinstance(target, Button):
            target = target.web_app.url if target.web_app else target.url or ""
        return launch(self, person, chat, target, auth_date, theme or {})

    async def until(
        self, predicate: Callable[[], T | None], timeout: float = PATIENCE, what: str = "a condition"
    ) -> T:
        """The predicate's first true value. It is tried after every change in the sandbox."""
        try:
            async with asyncio.timeout(timeout):
                return await self.changes.until(predicate)
        except TimeoutError:
            if value := predicate():
                return value
            raise TimeoutError(f"Waited {timeout:g} s for {what}.\n{transcript(self)}") from None

    def notify(self, chat: Chat, person: Person, **event: object) -> None:
        """Sends the bot a service message, which the chat page doesn't show."""
        header = {"message_id": chat.next_id(), "date": int(time.time()), "chat": wire.chat(chat)}
        if chat.bot_status != "kicked":
            self.updates.emit("message", header | {"from": wire.user(person)} | event)

    def _write_result(self, person: Person, chat: Chat, result: InlineResult, topic: Topic) -> Message:
        inline_id = random_id() if result.content.keyboard else None
        content, photo = result.content, result.photo
        return self._write(person, chat, content, topic, document=photo, via_bot=True, inline_id=inline_id)

    def _write(self, person: Person, chat: Chat, content: Content, topic: Topic, **details: Any) -> Message:
        if person not in chat.members or chat.migrated_to:
            raise Impossible(f"{person.name} can't write in {chat!r}")
        thread = chat.topics.get(topic, topic) if isinstance(topic, str) else topic
        if thread is not None and thread not in chat.topics.values():
            raise Impossible(f"{chat.title} has no topic {topic!r}")
        if thread in chat.closed_topics and person not in chat.admins:
            raise Impossible("This topic is closed")
        chat.started = True
        message = self.post(chat, person, content, topic=thread, **details)
        if self._bot_hears(chat, message):
            self.updates.emit("message", wire.message(message, chat))
        return message

    def _bot_hears(self, chat: Chat, message: Message) -> bool:
        if chat.bot_status == "kicked":
            return False
        if not chat.privacy or chat.bot_status == "administrator":
            return True
        replied = chat.message(message.reply_to)
        addressed = re.match(rf"/\w+@{self.username}\b", message.text, re.IGNORECASE)
        return bool(addressed or message.via_bot or (replied and replied.from_bot))
