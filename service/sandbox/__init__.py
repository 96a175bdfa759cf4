"""A strict local stand-in for Telegram: its Bot API, its people and a chat page."""

from service.sandbox.calls import Call
from service.sandbox.launch import Launch
from service.sandbox.model import Attachment, Button, Chat, Message, Person
from service.sandbox.queries import InlineAnswer, Tap, Toast
from service.sandbox.sandbox import Sandbox

__all__ = [
    "Attachment",
    "Button",
    "Call",
    "Chat",
    "InlineAnswer",
    "Launch",
    "Message",
    "Person",
    "Sandbox",
    "Tap",
    "Toast",
]
