import asyncio
import os

import pytest

from service.cli import main
from service.store.connection import connect
from service.store.private_redis import private_redis


@pytest.fixture
async def spare_url(tmp_path):
    """A second Redis, which is empty and syncs every write."""
    async with private_redis(tmp_path / "spare") as url:
        yield url


@pytest.fixture
async def spare(spare_url):
    async with connect(spare_url) as redis:
        yield redis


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
