from types import SimpleNamespace

import pytest

from engine.hand import Hand
from service.store.connection import connect
from tests.engine.zhuoji.table import stack
from tests.service.tables.floor import Floor


@pytest.fixture
async def floor(redis_url):
    async with connect(redis_url) as redis:
        yield await Floor(redis).start()


@pytest.fixture
def stack_wall(monkeypatch):
    """Makes seat 0 deal every mahjong hand, from a wall that `stack` builds of these tiles."""
    honest = Hand.stream

    def arrange(*hands, **tiles):
        wall = stack([*hands, None, None, None, None][:4], **tiles)
        stacked = SimpleNamespace(shuffled=lambda _tiles: wall, below=lambda _bound: 0)
        monkeypatch.setattr(
            Hand,
            "stream",
            lambda hand, label: stacked if label in ("wall", "dealer") else honest(hand, label),
        )

    return arrange
