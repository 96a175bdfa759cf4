"""The buttons under a message. They are stored in jobs, so their field names are fixed."""

from msgspec import Struct


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    data: str | None = None
    url: str | None = None
    app: str | None = None
    """The address of a Mini App page, for private chats only."""
    inline: str | None = None
    """An inline query to start in a chat of the person's choice."""


Keyboard = list[list[Button]]
