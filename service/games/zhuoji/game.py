"""Catch-the-chicken mahjong's entry in the list of games."""

from typing import TYPE_CHECKING

from service.games.game import Game
from service.games.zhuoji.flow import MahjongFlow
from service.games.zhuoji.options import OPTIONS
from service.games.zhuoji.rewards import REWARDS

if TYPE_CHECKING:
    from aiohttp.web import RouteTableDef

    from service.telegram.game_chat import GameChat


def _chat() -> "GameChat":
    from service.games.zhuoji.chat.chat import MahjongChat

    return MahjongChat()


def _routes() -> "RouteTableDef":
    from service.games.zhuoji.lesson import routes

    return routes


ZHUOJI = Game(MahjongFlow(), _chat, OPTIONS, (REWARDS,), _routes)
