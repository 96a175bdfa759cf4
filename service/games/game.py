"""All that the service is told of one game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from service.league.game_rewards import GameRewards
from service.rooms.options import GameOptions
from service.tables.flow import Flow

if TYPE_CHECKING:
    from aiohttp.web import AbstractRouteDef

    from service.telegram.game_chat import GameChat


@dataclass(frozen=True)
class Game:
    flow: Flow[Any]
    chat: Callable[[], "GameChat"]
    """It is imported only when called, so that `audit` and `backup` never load aiogram."""
    options: GameOptions = field(default_factory=GameOptions)
    rewards: Sequence[GameRewards] = (GameRewards(),)
    """Every version, from the first."""
    routes: Callable[[], Iterable["AbstractRouteDef"]] = tuple
    """Its own web pages, imported as late as its chat."""
