"""Chinchiro's entry in the list of games."""

from typing import TYPE_CHECKING

from service.games.chinchiro.flow import DiceFlow
from service.games.chinchiro.options import OPTIONS
from service.games.chinchiro.rewards import REWARDS
from service.games.game import Game

if TYPE_CHECKING:
    from service.telegram.game_chat import GameChat


def _chat() -> "GameChat":
    from service.games.chinchiro.chat.chat import DiceChat

    return DiceChat()


CHINCHIRO = Game(DiceFlow(), _chat, OPTIONS, (REWARDS,))
