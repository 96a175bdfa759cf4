"""What the Bot API's side and the people's side of the sandbox share."""

from collections import deque
from typing import Any

from service.sandbox.calls import Call, Fault
from service.sandbox.changes import Changes
from service.sandbox.model import BOT_TOKEN, BOT_USERNAME, Attachment, Chat, Content, Message, Person, State
from service.sandbox.queries import InlineAnswer, InlineQuery, Prepared, Tap
from service.sandbox.rates import Rates
from service.sandbox.updates import Updates


class World:
    token = BOT_TOKEN
    username = BOT_USERNAME

    def __init__(self, state: State, origin: str, speed: float, has_main_web_app: bool) -> None:
        self.origin = origin
        self.has_main_web_app = has_main_web_app
        self.state = state
        self.people = state.people
        self.chats = state.chats
        self.profile = state.profile
        self.changes = Changes()
        self.updates = Updates(state.feed, self.changes)
        self.rates = Rates(speed)
        self.calls: deque[Call] = deque(maxlen=100_000)
        self.faults: list[Fault] = []
        self.taps: dict[str, Tap] = {}
        self.inline_queries: dict[str, InlineQuery] = {}
        self.inline_cache: dict[tuple[Person | None, str, str], InlineAnswer] = {}
        self.inline_shown: dict[tuple[Person, str], InlineAnswer] = {}
        self.prepared: dict[str, Prepared] = {}
        self.closing = False

    def post(self, chat: Chat, sender: Person | None, content: Content, **details: Any) -> Message:
        message = Message(id=chat.next_id(), chat_id=chat.id, sender=sender, content=content, **details)
        chat.log.append(message)
        self.changes.announce()
        return message

    def person_with(self, user_id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == user_id), None)

    def inline_message(self, inline_id: str) -> Message | None:
        return next(
            (m for chat in self.chats.values() for m in chat.messages if m.inline_id == inline_id), None
        )

    def attachment(self, file_id: str) -> Attachment | None:
        files = (message.document for chat in self.chats.values() for message in chat.log)
        return next((file for file in files if file and file.id == file_id), None)
