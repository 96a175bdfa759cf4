"""The list of games. It is the only module of `replays`, outside the games' own folders, that names one."""

from collections.abc import Iterable
from typing import Any, TypeVar

from engine.game import Game
from engine.games import GAMES
from engine.hand import Hand
from replays import chinchiro, zhuoji
from replays.game import GameReplays
from replays.summary import Summary

S = TypeVar("S")


def _by_version(listed: Iterable[GameReplays[Any]]) -> dict[tuple[str, int], GameReplays[Any]]:
    found = {(entry.game.name, entry.game.version): entry for entry in listed}
    if missing := [f"{name} version {version}" for name, version in GAMES if (name, version) not in found]:
        raise ImportError(
            f"replays/games.py must list every game of engine/games.py: add {', '.join(missing)}"
        )
    numbers = {(entry.game.name, entry.number) for entry in found.values()}
    if any(len(set(column)) < len(numbers) for column in zip(*numbers, strict=True)):
        raise ImportError("in replays/games.py, each game needs one number of its own")
    return found


REPLAYS = _by_version([chinchiro.REPLAYS, zhuoji.REPLAYS_1, zhuoji.REPLAYS])


def replays_of(game: Game[Any, S]) -> GameReplays[S]:
    return REPLAYS[game.name, game.version]


def summarise(hand: Hand[Any]) -> tuple[Summary, ...]:
    """A finished hand's result for each seat."""
    assert hand.ended, "only a finished hand has a result"
    return tuple(replays_of(hand.game).summarise(hand.state, hand.net))
