"""What is kept about a person, and their request to erase it."""

import math

from engine.refusal import Refusal
from service.bot import typed
from service.bot.buttons import command_button
from service.bot.visit import Visit
from service.operations import erasure
from service.texts import lines

CONFIRM_SECONDS = 600
"""The button stays in the chat for good, where a slip of the thumb must not erase anybody."""
_DAY_SECONDS = 24 * 3600


async def privacy(visit: Visit) -> None:
    texts, (word, _, expiry) = visit.texts, typed.plain(visit.argument).partition(" ")
    now = visit.services.parlour.pace.now() // 1000
    if visit.in_group:
        elsewhere = texts.html("bot.privacy.in_private", bot=visit.services.links.bot)
        await visit.reply(lines(texts.html("bot.privacy"), "", elsewhere))
    elif word == "confirm" and visit.toast:
        if not expiry.isdecimal() or int(expiry) < now:
            raise Refusal("erasure_expired")
        await _erase(visit)
    elif word in ("erase", "delete", "confirm"):
        confirm = command_button(texts("bot.privacy.confirm"), f"privacy confirm {now + CONFIRM_SECONDS}")
        await visit.reply(texts.html("bot.privacy.warning"), [[confirm]])
    else:
        erase = command_button(texts("bot.privacy.erase"), "privacy erase")
        await visit.reply(texts.html("bot.privacy"), [[erase]])


async def _erase(visit: Visit) -> None:
    if seconds := await erasure.request(visit.services.parlour, visit.person):
        await visit.reply(visit.texts.html("bot.privacy.later", count=math.ceil(seconds / _DAY_SECONDS)))
    else:
        await visit.reply(visit.texts.html("bot.privacy.begun"))
