"""Catch-the-chicken mahjong's entry in the list of games."""

from typing import TYPE_CHECKING

from service.games.game import Game
from service.games.zhuoji.flow import MahjongFlow

if TYPE_CHECKING:
    from service.telegram.game_chat import GameChat


def _chat() -> "GameChat":
    from service.games.zhuoji.chat.chat import MahjongChat

    return MahjongChat()


ZHUOJI = Game(MahjongFlow(), _chat)
