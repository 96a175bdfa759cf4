"""What can be said at a table. A call or phrase has the text `talk.line.<name>`, and can have a voice.

Voices are stored under these names, so a name that changes loses its notes.
"""

from collections.abc import Iterable
from typing import Any

from service.tables.flow import Flow

PHRASES = ("hello", "hurry", "wait", "nice", "lucky", "unlucky", "thanks", "lag", "again", "bye")
EMOTES = ("laugh", "cool", "love", "think", "shock", "cry", "angry", "sleep")
"""Each is a symbol of `webapp/static/art/emotes.svg`, with the label `talk.emote.<name>`."""


def phrases_of(flows: Iterable[Flow[Any]]) -> list[str]:
    """The shared phrases, and then these games' own."""
    return [*PHRASES, *(phrase for flow in flows for phrase in flow.phrases)]


def calls_of(flows: Iterable[Flow[Any]]) -> list[str]:
    return [call for flow in flows for call in flow.calls]
