"""All that the service is told of one game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from service.tables.flow import Flow

if TYPE_CHECKING:
    from service.telegram.game_chat import GameChat


@dataclass(frozen=True)
class Game:
    flow: Flow[Any]
    chat: Callable[[], "GameChat"]
    """It is imported only when called, so that `audit` and `backup` never load aiogram."""
