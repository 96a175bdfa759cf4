"""The buttons under a message. They are stored in jobs, so their field names are fixed."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Style = Literal["primary", "success"]
"""Blue and green. An older client draws such a button like the rest."""


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    data: str | None = None
    url: str | None = None
    app: str | None = None
    """The address of a Mini App page, for private chats only."""
    inline: str | None = None
    """An inline query to start in a chat of the person's choice."""
    style: Style | None = None


Keyboard = list[list[Button]]


def styled(button: Button, style: Style) -> Button:
    return replace(button, style=style)
