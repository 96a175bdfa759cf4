"""What goes wrong for a bot, each with the updates that Telegram sends about it."""

import time

from service.sandbox import wire
from service.sandbox.calls import Fault, FaultKind
from service.sandbox.errors import Impossible
from service.sandbox.model import BotStatus, Chat, Json, Message, Person
from service.sandbox.people import People


class Mishaps(People):
    def repeat(self, update: Json | None = None) -> Json:
        """Delivers an update again under the same id: the latest, or one from `updates.sent`."""
        return self.updates.push(update or self.updates.sent[-1])

    def inject(self, update: Json) -> Json:
        """Delivers an update of any shape, giving it an id if it has none."""
        return self.updates.push(update)

    def fail(
        self, method: str, kind: FaultKind, times: int = 1, *, seconds: float = 1, chat: Chat | None = None
    ) -> Fault:
        """Spoils the next calls of a method, or of any with "*".

        "429" asks to retry after `seconds`, "502" is a proxy's HTML page, "slow" acts after `seconds`,
        "never" neither acts nor answers, and "lost" acts and then drops the connection.
        """
        self.faults.append(Fault(method, kind, times, seconds, chat.id if chat else None))
        return self.faults[-1]

    def delete(self, message: Message) -> None:
        """Telegram doesn't tell a bot about this."""
        message.deleted = True
        self.changes.announce()

    def block_bot(self, person: Person) -> None:
        self.set_bot_status(self.private(person), "kicked")

    def deactivate(self, person: Person) -> None:
        self.private(person).members.clear()

    def kick_bot(self, chat: Chat) -> None:
        self.set_bot_status(chat, "kicked")

    def mute_bot(self, chat: Chat) -> None:
        self.set_bot_status(chat, "restricted")

    def restore_bot(self, chat: Chat) -> None:
        """Unblocks, unmutes or adds the bot again."""
        self.set_bot_status(chat, "member")

    def set_bot_status(self, chat: Chat, status: BotStatus) -> None:
        before, chat.bot_status = chat.bot_status, status
        self.updates.emit("my_chat_member", _membership(chat, None, before, status))

    def close_topic(self, chat: Chat, name: str) -> None:
        topic = chat.topics[name]
        chat.closed_topics.add(topic)
        self.notify(chat, _owner(chat), message_thread_id=topic, is_topic_message=True, forum_topic_closed={})

    def reopen_topic(self, chat: Chat, name: str) -> None:
        topic = chat.topics[name]
        chat.closed_topics.discard(topic)
        self.notify(
            chat, _owner(chat), message_thread_id=topic, is_topic_message=True, forum_topic_reopened={}
        )

    def upgrade(self, chat: Chat) -> Chat:
        """Returns the new supergroup. The old messages stay behind, where the bot can't edit them."""
        if chat.type != "group":
            raise Impossible("Only a group made with basic=True can be upgraded")
        upgraded = self.group(chat.title, chat.members, chat.admins, privacy=chat.privacy)
        upgraded.bot_status, chat.migrated_to = chat.bot_status, upgraded.id
        self.notify(chat, _owner(chat), migrate_to_chat_id=upgraded.id)
        self.notify(upgraded, _owner(chat), migrate_from_chat_id=chat.id)
        return upgraded

    def ban(self, person: Person, chat: Chat) -> None:
        chat.members.remove(person)
        chat.admins = [admin for admin in chat.admins if admin != person]
        chat.banned.append(person)
        self.notify(chat, _owner(chat), left_chat_member=wire.user(person))
        if chat.bot_status == "administrator":
            self.updates.emit("chat_member", _membership(chat, person, "member", "kicked"))


def _owner(chat: Chat) -> Person:
    return [*chat.admins, *chat.members, *chat.banned][0]


def _membership(chat: Chat, person: Person | None, before: str, after: str) -> Json:
    return {
        "chat": wire.chat(chat),
        "from": wire.user(_owner(chat)),
        "date": int(time.time()),
        "old_chat_member": wire.member(person, before),
        "new_chat_member": wire.member(person, after),
    }
