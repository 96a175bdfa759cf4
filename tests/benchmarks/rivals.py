"""The peers. They are installed by name on first use, into a folder that nothing else reads."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.servers import free_port

SOURCES = Path(__file__).with_name("peers")
FOLDER = Path(__file__).parents[2] / ".tools" / "peers"


@cache
def _python():
    python = FOLDER / "python" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", FOLDER / "python"], check=True)
    subprocess.run([python, "-m", "pip", "install", "-qq", "-r", SOURCES / "requirements.txt"], check=True)
    return python


@cache
def _node_modules():
    FOLDER.mkdir(parents=True, exist_ok=True)
    shutil.copy(SOURCES / "package.json", FOLDER)
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--ignore-scripts"], cwd=FOLDER, check=True)
    return FOLDER / "node_modules"


def engine_rate(name, seed):
    return float(subprocess.check_output([_python(), SOURCES / "engines.py", name, str(seed)]))


class Boardgame(NamedTuple):
    server: asyncio.subprocess.Process
    crowd: asyncio.subprocess.Process

    async def delays(self):
        """One for each move since the last call, in seconds."""
        self.crowd.stdin.write(b"\n")
        return json.loads(await self.crowd.stdout.readline())


@asynccontextmanager
async def boardgame(tables, gap, mode="memory"):
    """`mode` is `memory`, `patches` (in memory too) or `files`."""
    environment = os.environ | {"NODE_PATH": str(_node_modules()), "NODE_ENV": "production"}
    pipes, port = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "limit": 2**24}, free_port()
    async with AsyncExitStack() as stack:

        async def start(script, *arguments):
            command = "node", SOURCES / script, *map(str, arguments)
            process = await asyncio.create_subprocess_exec(*command, env=environment, **pipes)
            stack.push_async_callback(process.wait)
            stack.callback(process.kill)
            return process

        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="oyako-"))
        server = await start("server.cjs", port, folder if mode == "files" else mode)
        assert await server.stdout.readline(), "boardgame.io didn't start"
        yield Boardgame(server, await start("crowd.cjs", port, tables, gap))
