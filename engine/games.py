"""Every game, in every rules version that a record may name."""

from typing import Any

from engine.chinchiro import CHINCHIRO
from engine.game import Game
from engine.zhuoji import ZHUOJI

GAMES: dict[tuple[str, int], Game[Any, Any]] = {
    (game.name, game.version): game for game in (CHINCHIRO, ZHUOJI)
}

CURRENT = {game.name: game for _, game in sorted(GAMES.items())}
"""The newest version of each game, by which new hands are played."""
