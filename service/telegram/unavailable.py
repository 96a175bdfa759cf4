"""While Redis is full or read-only, moves are refused to people's faces rather than played hours later."""

from collections.abc import Container
from contextlib import suppress
from typing import Any

import msgspec
from aiogram.exceptions import AiogramError

from service.botapi import threads
from service.services import Services
from service.telegram import typed
from service.telegram.incoming import Update
from service.texts import Texts, language_of
from service.throttle import Throttle

_SECONDS = 3
_per_chat = Throttle(1 / 30, 1)
_overall = Throttle(5, 5)


async def turn_away(services: Services, commands: Container[str], raw: Any) -> bool:
    """False for news that must not be lost, such as a group's new id. Telegram keeps that until we can."""
    try:
        update = msgspec.convert(raw, Update)
    except msgspec.ValidationError:
        return True
    tap, message = update.callback_query, update.message
    is_news = message and (
        message.migrate_to_chat_id or message.migrate_from_chat_id or message.left_chat_member
    )
    if is_news or update.my_chat_member or update.chat_member:
        return False
    sender = tap.sender if tap else message.author if message else None
    text = Texts(language_of(sender.language_code if sender else None))("refusal.unavailable")
    command = typed.command(message.text, services.links.bot) if message else None
    with suppress(AiogramError):
        if tap:
            await services.bot.answer_callback_query(tap.id, text, show_alert=True, request_timeout=_SECONDS)
        elif message and command and command.name in commands and _has_room(message.chat.id):
            place = threads.placement(message.topic)
            await services.bot.send_message(message.chat.id, text, **place, request_timeout=_SECONDS)
    return True


def _has_room(chat: int) -> bool:
    return _per_chat.allows(chat) and _overall.allows(None)
