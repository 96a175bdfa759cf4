"""Every game, in every rules version that a record may name."""

from collections.abc import Iterable
from typing import Any

from engine.chinchiro import CHINCHIRO
from engine.game import Game
from engine.zhuoji import ZHUOJI, ZHUOJI_1

GAMES: dict[tuple[str, int], Game[Any, Any]] = {
    (game.name, game.version): game for game in (CHINCHIRO, ZHUOJI_1, ZHUOJI)
}


def newest(games: Iterable[Game[Any, Any]]) -> dict[str, Game[Any, Any]]:
    """The highest version of each game, by name."""
    return {game.name: game for game in sorted(games, key=lambda game: (game.name, game.version))}


CURRENT = newest(GAMES.values())
"""The versions by which new hands are played."""
