"""Chinchiro's commands, and the way from a job to its message."""

from functools import partial
from types import MappingProxyType

from service.botapi.keyboard import Keyboard
from service.games.chinchiro import commands
from service.games.chinchiro.chat import feed
from service.games.chinchiro.chat.drawing import DiceScene, draw_round
from service.games.chinchiro.table import DiceCroupier
from service.records.hand_info import load_hand
from service.records.links import Links
from service.rooms import amounts
from service.store.answer import Answer
from service.tables.messages import Post
from service.tables.views import hand_view
from service.telegram.buttons import command_button
from service.telegram.context import Context
from service.telegram.drawing.message import Drawing
from service.telegram.game_chat import GameChat
from service.telegram.handlers.tables import open_table, submit
from service.telegram.posts import PostWriter
from service.telegram.sender import Shown
from service.texts import Texts

_submit = partial(submit, game="chinchiro")


async def _bet(context: Context) -> Answer:
    if amounts.is_most(context.argument):
        return await _submit(context, commands.MaxBet())
    return await _submit(context, commands.Bet(amounts.read(context.argument, context.person.language)))


class DiceChat(GameChat):
    words = ("chinchiro", "dice", "骰子", "色子", "チンチロ", "チンチロリン", "サイコロ")
    moves = MappingProxyType(
        {
            "chinchiro": partial(open_table, game="chinchiro"),
            "bet": _bet,
            "deal": partial(_submit, command=commands.Deal()),
            "bank": partial(_submit, command=commands.Bank()),
            "roll": partial(_submit, command=commands.Roll()),
        }
    )
    listed = ("chinchiro", "bet", "roll", "deal")

    def menu(self, texts: Texts, links: Links, *, in_group: bool) -> Keyboard:
        return [[command_button(texts("bot.button.chinchiro"), "chinchiro")]]

    def draw(self, croupier: DiceCroupier, scene: DiceScene) -> Drawing:
        """A round that has a post of its own."""
        assert scene.post.hand
        return draw_round(scene, hand_view(*load_hand(croupier.transaction, scene.post.hand), None))

    async def redraw(self, post: Post, writer: PostWriter) -> bool:
        read, sender = partial(writer.table_store.read, post.table, fresh=False), writer.sender
        post = await read(partial(feed.taken_over, post))
        if post.hand:
            return await super().redraw(post, writer)
        shown = await feed.resume(post, *await read(partial(feed.beginning, post)), sender)
        drawing = await writer.show(post, partial(feed.draw, shown=shown, is_busy=sender.limiter.is_busy))
        if drawing.is_behind:
            following = drawing.rounds[1] + 1
            await sender.note(post, Shown(0, 0, b"", following, following))
        return not drawing.is_behind
