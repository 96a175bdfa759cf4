"""The way in to a group's table for somebody who comes by a link, which anybody could have copied."""

from aiogram import Bot
from aiogram.exceptions import AiogramError

from service.rooms.people import Person
from service.rooms.room import load_room
from service.services import Services
from service.store.answer import Answer
from service.throttle import Throttle

_LOOKUP_SECONDS = 3
_lookups = Throttle(1, 10)


async def enter(services: Services, table: str, person: Person, chat_instance: str | None = None) -> Answer:
    """Telegram is asked about those who bring no proof, as iOS and macOS never pass the group to the app."""
    table_store = services.table_store
    answer = await table_store.enter(table, person, chat_instance)
    if answer.reason != "not_present" or not _lookups.allows(person.id):
        return answer
    room = await services.store.read(await table_store.room_of(table), load_room)
    if room.chat and await status_in(services.bot, room.chat, person.user) not in (None, "left", "kicked"):
        return await table_store.enter(table, person, None, is_present=True)
    return answer


async def status_in(bot: Bot, chat: int, user: int) -> str | None:
    """None if Telegram won't say, as it needn't to a bot that is no admin itself."""
    try:
        member = await bot.get_chat_member(chat, user, request_timeout=_LOOKUP_SECONDS)
    except AiogramError:
        return None
    return "left" if getattr(member, "is_member", None) is False else member.status
