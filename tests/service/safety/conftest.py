import asyncio
import json
from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession

from tests.harness import Site
from tests.servers import PATIENCE, WorkerProcess


@pytest.fixture
async def stack():
    async with AsyncExitStack() as opened:
        opened.http = await opened.enter_async_context(ClientSession())
        yield opened


class Machine:
    """Runs `oyako serve` with its default safeguards, and keeps one set of notes for all its folders."""

    def __init__(self, root, sandbox, stack, speed):
        self.root, self.data, self.notes = root, root / "oyako-data", root / "notes"
        self._sandbox, self._stack, self._speed = sandbox, stack, speed

    async def serve(self, *arguments, **options):
        worker = await self._worker(*arguments, **options).start(self._stack.http)
        worker.site = Site(worker.origin, self._sandbox, self._stack.http)
        return worker

    async def refusal(self, *arguments, **options):
        """The one line with which `serve` refuses to start."""
        worker = self._worker(*arguments, **options)
        await asyncio.to_thread(worker.launch)
        await asyncio.to_thread(worker.process.join, PATIENCE)
        (line,) = worker.log.splitlines()
        assert worker.process.exitcode == 2
        return line

    def _worker(self, *arguments, redis_url=None, token=None, within="."):
        folder = self.root / within
        folder.mkdir(exist_ok=True)
        (folder / "serve.log").unlink(missing_ok=True)
        environment = {
            "XDG_STATE_HOME": str(self.notes),
            "OYAKO_ACCEPT_DATA_LOSS": "",
            "OYAKO_BOT_TOKEN": token or self._sandbox.token,
        }
        worker = WorkerProcess(
            folder, self._sandbox, redis_url, *map(str, arguments), speed=self._speed, environment=environment
        )
        self._stack.push_async_callback(worker.stop)
        return worker


@pytest.fixture
def machine(tmp_path, sandbox, stack, speed):
    return Machine(tmp_path, sandbox, stack, speed)


@pytest.fixture
def problems(oyako):
    """What `oyako status` finds wrong, by subject."""

    async def find(*words):
        code, printed = await oyako("status", "--json", *words)
        checks = json.loads(printed)["checks"]
        found = {subject: check["text"] for subject, check in checks.items() if check["ok"] is False}
        assert code == bool(found)
        return found

    return find
