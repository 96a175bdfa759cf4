import asyncio
import os
from types import SimpleNamespace

import pytest

from engine.hand import Hand
from service.cli import main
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


@pytest.fixture
def oyako(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder with no settings, and returns its exit code and output."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("OYAKO_")]:
        monkeypatch.delenv(name)

    async def run(*words):
        capsys.readouterr()
        status = await asyncio.to_thread(main, [str(word) for word in words])
        return status, "".join(capsys.readouterr())

    return run
