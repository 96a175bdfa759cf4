"""Inline mode."""

from service.bot.incoming import InlineQuery
from service.services import Services


async def answer(services: Services, query: InlineQuery) -> None:
    await services.bot.answer_inline_query(query.id, [], cache_time=0, is_personal=True)
