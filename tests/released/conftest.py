import shutil
import time
from contextlib import asynccontextmanager
from functools import partial

import pytest
from aiohttp import ClientSession

from service.sandbox import Sandbox
from service.store.connection import connect
from service.store.private_redis import private_redis
from tests.released.release import BACKUP, FACTS, Upgraded, move_clock, oyako, unpack
from tests.servers import WorkerProcess, serving_sandbox


@pytest.fixture
async def redis(tmp_path):
    unpack(tmp_path, 0)
    async with private_redis(tmp_path) as url, connect(url) as connected:
        yield connected


@pytest.fixture
def upgrade(tmp_path, monkeypatch, capsys):
    """Starts `oyako serve` so many seconds after the release stopped. It must leave a clean audit and log."""

    @asynccontextmanager
    async def start(*, after=20, speed=5, from_backup=False):
        folder, offset = tmp_path / "data", round(FACTS["stopped_at"] + after - time.time())
        unpack(folder, offset)
        move_clock(offset, monkeypatch.setattr)
        monkeypatch.chdir(tmp_path)
        if from_backup:
            shutil.rmtree(folder / "redis")
            assert await oyako("restore", BACKUP, "--data", folder) == 0, capsys.readouterr()
        sandbox = Sandbox(folder / "sandbox.json", speed=speed)
        async with serving_sandbox(sandbox), ClientSession() as http:
            worker = WorkerProcess(
                tmp_path,
                sandbox,
                None,
                "--data",
                str(folder),
                speed=speed,
                prepare=partial(move_clock, offset),
            )
            try:
                await worker.start(http)
                yield Upgraded(worker.origin, sandbox, http, folder, worker)
                assert await oyako("audit", "--data", folder) == 0, capsys.readouterr()
            finally:
                await worker.stop()
        assert "ERROR" not in worker.log.upper(), worker.log

    return start
