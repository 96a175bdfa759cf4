"""The people and chats of the sandbox, and who is in which."""

import time
from collections.abc import Sequence

from service.sandbox import wire
from service.sandbox.errors import Impossible
from service.sandbox.model import Attachment, BotStatus, Chat, Person
from service.sandbox.world import World

MAX_NAME = 64
# Real ids no longer fit in 32 bits, and neither do these.
FIRST_USER_ID = 5_000_000_001
FIRST_GROUP_ID = -4_000_000_001
FIRST_SUPERGROUP_ID = -1_002_000_000_001


class Cast(World):
    def person(
        self,
        name: str,
        language: str | None = "en",
        username: str | None = None,
        *,
        last_name: str | None = None,
    ) -> Person:
        """A new person, with a private chat with the bot that they have yet to start."""
        if not 1 <= len(name.strip()) <= MAX_NAME:
            raise Impossible(f"A name has 1 to {MAX_NAME} characters")
        return self.admit(
            Person(FIRST_USER_ID + len(self.people), name.strip(), language, username, last_name)
        )

    def admit(self, person: Person) -> Person:
        """Adds a person whose id is already chosen."""
        self.people.append(person)
        self.chats[person.id] = Chat(id=person.id, type="private", title=person.name, members=[person])
        self.changes.announce()
        return person

    def set_photo(self, person: Person, jpeg: bytes | None) -> None:
        """Changes a profile photo, or with None removes or hides it. No update tells the bot."""
        if jpeg is None:
            self.state.photos.pop(person.id, None)
        else:
            self.state.photos[person.id] = Attachment("photo", "profile.jpg", jpeg)
        self.changes.announce()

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
        with_bot: bool = True,
    ) -> Chat:
        """A supergroup, with the bot already in it. Only a `basic` group can be upgraded later."""
        chat = Chat(
            id=(FIRST_GROUP_ID if basic else FIRST_SUPERGROUP_ID) - len(self.chats),
            type="group" if basic else "supergroup",
            title=title,
            members=list(dict.fromkeys([*members, *admins])),
            admins=list(admins),
            forum=forum or bool(topics),
            privacy=privacy,
            bot_status="administrator" if bot_admin else "member" if with_bot else "left",
        )
        chat.topics = {name: chat.next_id() for name in topics}
        self.chats[chat.id] = chat
        self.changes.announce()
        return chat

    def direct_messages(self, channel: str, subscribers: Sequence[Person]) -> Chat:
        """The direct messages of a channel that the bot manages. Each writer's topic has their own id."""
        chat = self.group(channel, subscribers, bot_admin=True)
        chat.is_direct_messages = True
        return chat

    def add_topic(self, chat: Chat, name: str) -> int:
        """Creates a topic in a supergroup, which makes it a forum, or in a private chat."""
        if chat.type == "group" or chat.is_direct_messages:
            raise Impossible(f"{chat.title} can have no topics")
        chat.forum, chat.topics[name] = not chat.is_private, chat.next_id()
        self.changes.announce()
        return chat.topics[name]

    def join(self, person: Person, chat: Chat, *, quietly: bool = False) -> None:
        """Joins or rejoins, lifting any ban. Large groups do it `quietly`, with no service message."""
        if person in chat.members:
            raise Impossible(f"{person.name} is already in {chat.title}")
        chat.banned = [other for other in chat.banned if other != person]
        chat.members.append(person)
        self._report_member(chat, person, person, "left", "member")
        if not quietly:
            self.notify(chat, person, new_chat_members=[wire.user(person)])

    def leave(self, person: Person, chat: Chat, *, quietly: bool = False) -> None:
        self._remove(person, chat, person, "left", quietly)

    def ban(self, person: Person, chat: Chat, *, quietly: bool = False) -> None:
        self._remove(person, chat, chat.owner, "kicked", quietly)
        chat.banned.append(person)

    def allow_writing(self, person: Person) -> None:
        """Grants a Mini App's `requestWriteAccess`: the bot may write to someone who never started it."""
        self.private(person).started = True
        self.notify(self.private(person), person, write_access_allowed={"from_request": True})

    def set_bot_status(self, chat: Chat, status: BotStatus, by: Person | None = None) -> None:
        before, chat.bot_status = chat.bot_status, status
        self.updates.emit("my_chat_member", wire.membership(chat, self.bot, by or chat.owner, before, status))

    def notify(self, chat: Chat, person: Person, **event: object) -> None:
        """Sends the bot a service message, which the chat page doesn't show."""
        header = {"message_id": chat.next_id(), "date": int(time.time()), "chat": wire.chat(chat)}
        if chat.has_bot:
            self.updates.emit("message", header | {"from": wire.user(person)} | event)

    def _remove(self, person: Person, chat: Chat, by: Person, status: str, quietly: bool) -> None:
        if person not in chat.members or chat.is_private:
            raise Impossible(f"{person.name} is not in the group {chat.title}")
        before = chat.status_of(person)
        chat.members.remove(person)
        chat.admins = [admin for admin in chat.admins if admin != person]
        if not quietly:
            self.notify(chat, by, left_chat_member=wire.user(person))
        self._report_member(chat, person, by, before, status)

    def _report_member(self, chat: Chat, person: Person, by: Person, before: str, after: str) -> None:
        """Sends `chat_member`, which only an admin bot gets."""
        if chat.bot_status == "administrator":
            self.updates.emit("chat_member", wire.membership(chat, person, by, before, after))
        self.changes.announce()
