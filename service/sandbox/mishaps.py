"""What goes wrong for a bot, each with the updates that Telegram sends about it."""

import secrets
from collections.abc import Callable
from typing import Any

from service.sandbox import wire
from service.sandbox.calls import Fault, FaultKind
from service.sandbox.errors import ApiError, Impossible
from service.sandbox.model import GENERAL, Chat, Json, Message, Person, token_of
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

    def refuse(
        self, method: str, description: str, times: int = 1, *, code: int = 400, chat: Chat | None = None
    ) -> Fault:
        """Answers the next calls of a method with this error."""
        self.faults.append(Fault(method, ApiError(code, description), times, 0, chat.id if chat else None))
        return self.faults[-1]

    def rewrite(self, method: str, change: Callable[[Any], object]) -> None:
        """From now on passes the result of a method, or of any with "*", through `change`."""
        self.rewrites[method.lower()] = change

    def loosen_answers(self) -> None:
        """From now on leaves out fields that aiogram requires, and adds one that it can't read."""
        self.rewrite("*", wire.loosened)

    def revoke_token(self) -> None:
        """Every call gets 401, a poll that is waiting too. Updates are kept."""
        self.revoked = True
        self.updates.end_poll()

    def restore_token(self) -> None:
        self.revoked = False

    def new_token(self) -> str:
        """Issues another token for the same bot. The old one gets 401 for good."""
        self.token, self.revoked = token_of(self.bot, 1 + secrets.randbits(32)), False
        self.updates.end_poll()
        return self.token

    def restart_update_ids(self) -> None:
        """Goes on from a lower id, as Telegram may after a quiet week."""
        self.updates.feed.last_id //= 2

    def delete(self, message: Message, *, cached: bool = False) -> None:
        """Telegram doesn't tell a bot about this. An edit of a `cached` one gets MESSAGE_ID_INVALID."""
        message.deleted, message.cached = True, cached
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

    def close_topic(self, chat: Chat, name: str) -> None:
        """Closes a topic, which may be "General"."""
        chat.closed_topics.add(self._announce_topic(chat, name, "forum_topic_closed"))

    def delete_topic(self, chat: Chat, name: str) -> None:
        """Deletes a topic with its messages. The bot isn't told."""
        topic = chat.topics.pop(name)
        for message in chat.messages:
            if message.topic == topic:
                self.delete(message, cached=True)
        self.changes.announce()

    def switch_topics_off(self, chat: Chat) -> None:
        """The bot isn't told. What is said "in" a former topic keeps its id, as that of a plain thread."""
        chat.former_topics |= chat.topics
        chat.forum, chat.topics, chat.closed_topics = False, {}, set()
        for message in chat.log:
            message.topic, message.thread = None, message.topic or message.thread
        self.changes.announce()

    def upgrade(self, chat: Chat) -> Chat:
        """Returns the new supergroup. The old messages stay behind, where the bot can't edit them."""
        if chat.type != "group":
            raise Impossible("Only a group made with basic=True can be upgraded")
        upgraded = self.group(chat.title, chat.members, chat.admins, privacy=chat.privacy)
        upgraded.bot_status, chat.migrated_to = chat.bot_status, upgraded.id
        self.notify(chat, chat.owner, migrate_to_chat_id=upgraded.id)
        self.notify(upgraded, chat.owner, migrate_from_chat_id=chat.id)
        return upgraded

    def _announce_topic(self, chat: Chat, name: str, event: str) -> int:
        topic = GENERAL if name == "General" else chat.topics[name]
        place = {"message_thread_id": topic, "is_topic_message": True} if topic else {}
        self.notify(chat, chat.owner, **place, **{event: {}})
        return topic
