"""`/learn`: the game in a few lines, and the ways to the guided hand and to a first match."""

from service.botapi.keyboard import Button
from service.telegram.buttons import command_button
from service.telegram.context import Context


async def learn(context: Context) -> None:
    """A group can't hold a Mini App button, so its buttons lead to the private chat."""
    texts, links = context.texts, context.links
    guided, quick = texts("bot.learn.guided"), texts("bot.learn.quick")
    if context.in_group:
        lesson, match = Button(guided, url=links.start("learn")), Button(quick, url=links.start("quick"))
    else:
        lesson, match = Button(guided, app=links.lesson()), command_button(quick, "mahjong quick")
    await context.reply(texts.html("bot.learn"), [[lesson], [match]] if links.public_url else [[match]])
