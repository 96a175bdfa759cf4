"""What is kept about a person."""

from service.bot.visit import Visit


async def privacy(visit: Visit) -> None:
    await visit.reply(visit.texts.html("bot.privacy"))
