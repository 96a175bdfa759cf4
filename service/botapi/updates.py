"""The parts of an update that the bot reads. Whatever else Telegram adds to one can't break it."""

from msgspec import Struct, field

from service.botapi import threads

_STAND_IN_SENDERS = (1087968824, 136817688, 777000)
"""Anonymous admins, channels and automatic forwards all share these ids."""
_QUOTING = ("code", "pre", "blockquote", "expandable_blockquote", "strikethrough")


class User(Struct, frozen=True):
    id: int
    first_name: str = ""
    language_code: str | None = None
    is_bot: bool = False


class Chat(Struct, frozen=True):
    id: int
    type: str
    title: str = ""
    is_forum: bool = False

    @property
    def is_group(self) -> bool:
        return self.type in ("group", "supergroup")


class Document(Struct, frozen=True):
    file_id: str
    file_size: int = 0


class Voice(Struct, frozen=True):
    file_id: str
    duration: int = 0
    """In seconds, as the sender's client says."""
    file_size: int = 0


class Entity(Struct, frozen=True):
    type: str = ""
    offset: int = 0
    url: str | None = None


class Key(Struct, frozen=True):
    text: str = ""
    callback_data: str | None = None


class Markup(Struct, frozen=True):
    inline_keyboard: list[list[Key]] = []


class Origin(Struct, frozen=True):
    sender_user: User | None = None


class DirectTopic(Struct, frozen=True):
    topic_id: int


class Message(Struct, frozen=True):
    message_id: int
    chat: Chat
    date: int = 0
    sender: User | None = field(name="from", default=None)
    sender_chat: Chat | None = None
    text: str = ""
    caption: str = ""
    entities: list[Entity] = []
    caption_entities: list[Entity] = []
    reply_markup: Markup | None = None
    document: Document | None = None
    voice: Voice | None = None
    reply_to_message: "Message | None" = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    direct_messages_topic: DirectTopic | None = None
    is_automatic_forward: bool = False
    forward_origin: Origin | None = None
    forward_date: int | None = None
    via_bot: User | None = None
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    is_comment: bool = False
    """Not Telegram's: set once the chat is known to be a channel's discussion group."""

    @property
    def topic(self) -> int | None:
        """A plain reply has a thread id too, but is no place of its own."""
        if self.direct_messages_topic:
            return threads.direct(self.direct_messages_topic.topic_id)
        if self.is_topic_message or self.message_thread_id is None:
            return self.message_thread_id
        is_comment = self.is_comment or (self.reply_to_message and self.reply_to_message.is_automatic_forward)
        return threads.under_post(self.message_thread_id) if is_comment else None

    @property
    def is_deep_in_thread(self) -> bool:
        """It answers a reply, so nothing in it shows whether the thread began with a channel's post."""
        parent = self.reply_to_message
        is_threaded = self.topic is None and self.message_thread_id is not None
        return is_threaded and parent is not None and parent.message_id != self.message_thread_id

    @property
    def is_own_words(self) -> bool:
        """False for what is forwarded, quoted, set as code or written under a file."""
        is_quoted = any(entity.type in _QUOTING and entity.offset == 0 for entity in self.entities)
        return bool(self.text) and not (self.forward_origin or self.forward_date or is_quoted)

    @property
    def hidden_links(self) -> list[str]:
        """The addresses behind its words."""
        return [entity.url for entity in (*self.entities, *self.caption_entities) if entity.url]

    @property
    def is_anothers(self) -> bool:
        """Whether it is forwarded from anybody but its sender, or from somebody who hides who they are."""
        if self.forward_origin is None:
            return self.forward_date is not None
        first = self.forward_origin.sender_user
        return not (first and self.sender and first.id == self.sender.id)

    @property
    def author(self) -> User | None:
        """None unless a person wrote it as themselves."""
        is_person = self.sender and not self.sender.is_bot and self.sender.id not in _STAND_IN_SENDERS
        return self.sender if is_person and self.sender_chat is None else None


class Tap(Struct, frozen=True):
    id: str
    sender: User = field(name="from")
    chat_instance: str | None = None
    message: Message | None = None
    data: str = ""

    @property
    def label(self) -> str | None:
        """The tapped button's, unless the message has lost that button since."""
        rows = self.message.reply_markup.inline_keyboard if self.message and self.message.reply_markup else []
        return next((key.text for row in rows for key in row if key.callback_data == self.data), None)


class InlineQuery(Struct, frozen=True):
    id: str
    sender: User = field(name="from")
    query: str = ""
    offset: str = ""


class ChatMember(Struct, frozen=True):
    user: User
    status: str
    is_member: bool = True

    @property
    def is_in_chat(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class ChatMemberChange(Struct, frozen=True):
    chat: Chat
    sender: User = field(name="from")
    old_chat_member: ChatMember
    new_chat_member: ChatMember


class Update(Struct, frozen=True):
    update_id: int
    message: Message | None = None
    callback_query: Tap | None = None
    inline_query: InlineQuery | None = None
    my_chat_member: ChatMemberChange | None = None
    chat_member: ChatMemberChange | None = None

    @property
    def lane(self) -> int:
        """Updates of one lane, which is their chat if they have one, are handled in order."""
        tap = self.callback_query
        in_chat = self.message or (tap and tap.message) or self.my_chat_member or self.chat_member
        asker = tap or self.inline_query
        return in_chat.chat.id if in_chat else asker.sender.id if asker else 0
