"""Adds the toy game to the lists of games for one test, as a line in each list adds a real one."""

import json
from pathlib import Path

import pytest

from engine.games import CURRENT, GAMES, newest
from replays.games import REPLAYS
from replays.texts import catalog
from tests.toy.replays import REPLAYS_1, REPLAYS_2

TEXTS = Path(__file__).with_name("texts")


def add_coin(patch, versions=(REPLAYS_1, REPLAYS_2)):
    """Changes the lists in place, so that every module that has imported one sees the game."""
    for entry in versions:
        key = entry.game.name, entry.game.version
        patch.setitem(GAMES, key, entry.game)
        patch.setitem(REPLAYS, key, entry)
    patch.setitem(CURRENT, "coin", newest(GAMES.values())["coin"])
    for file in TEXTS.glob("*.json"):
        for key, text in json.loads(file.read_bytes()).items():
            patch.setitem(catalog(file.stem), key, text)


@pytest.fixture
def coin():
    with pytest.MonkeyPatch.context() as patch:
        add_coin(patch)
        yield
