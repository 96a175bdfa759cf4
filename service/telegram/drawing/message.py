"""A message as it is drawn, and Telegram's limits on its size."""

import re
from typing import NamedTuple

from service.botapi.keyboard import Keyboard
from service.tables.messages import Post
from service.texts import Html, lines

_MAX_CHARACTERS = 4096
_MAX_ENTITIES = 100
_TAG = re.compile("<[^>]+>")


class Drawing(NamedTuple):
    html: Html
    keyboard: Keyboard
    is_final: bool = False
    is_quiet: bool = True
    """Whether it arrives without a sound, if it is a new message."""
    replaces: Post | None = None
    """Another post, whose message goes once this one is shown."""
    moves_down: bool = False
    """Whether it is sent again at the foot of the chat, silently, in place of its old message."""
    rounds: tuple[int, int] = (0, 0)
    """The first and last that the message holds, if it is one that shows hand after hand."""
    is_behind: bool = False
    """Another message must follow it, to show the running hand."""


def fits(html: Html) -> bool:
    """Whether Telegram takes it as one message, with all of its links."""
    text, tags = _TAG.subn("", html)
    return len(text.encode("utf-16-le")) <= 2 * _MAX_CHARACTERS and tags <= 2 * _MAX_ENTITIES


def paragraphs(*parts: Html | None) -> Html:
    return lines(*(part for part in parts if part), separator="\n\n")
