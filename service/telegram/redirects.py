"""Replies that offer another way to make a command which can't be taken as it came."""

from service.botapi.keyboard import Button
from service.botapi.updates import Message, User
from service.records.links import Links
from service.rooms import directory
from service.store.store import Store
from service.tables.messages import Say
from service.telegram import buttons
from service.telegram.context import Context
from service.telegram.typed import Typed
from service.texts import Texts, language_of

_MAX_COMMAND_BYTES = 48
"""Of a button's 64."""


async def for_anonymous(store: Store, message: Message, command: Typed, key: str) -> Say:
    """A button for an anonymous admin or a channel. They can't own a wallet, but a tap shows who they are."""
    chat = message.chat
    texts = Texts((await directory.group_room(store, chat.id, chat.title, "en")).settings.language)
    return Say(
        f"say:{key}",
        chat.id,
        texts.html("bot.anonymous"),
        message.topic,
        message.message_id,
        [[_button(command)]],
    )


def to_private_chat(links: Links, message: Message, author: User, key: str) -> Say:
    """A button to the private chat.

    A channel's direct messages look private, but would be one room for everybody who writes there.
    """
    texts = Texts(language_of(author.language_code))
    keyboard = [[Button(texts("bot.button.private_chat"), url=links.start("play"))]]
    return Say(f"say:{key}", message.chat.id, texts.html("bot.not_here"), message.topic, keyboard=keyboard)


async def reply_to_stale(context: Context, command: Typed) -> None:
    """Says that the move came too late, with a button that makes it now."""
    # One answer for each person and command, however many of them have piled up.
    context.key = f"stale:{context.message.chat.id}:{context.person.id}:{command.name}"
    text = context.texts.html("bot.stale", name=await context.name(), command=f"/{command.name}")
    await context.reply(text, [[buttons.only_for(context.person.id, _button(command))]])


def _button(command: Typed) -> Button:
    words = f"{command.name} {command.argument}".strip()
    words = words if len(words.encode()) < _MAX_COMMAND_BYTES else command.name
    return buttons.command_button(f"/{words}", words)
