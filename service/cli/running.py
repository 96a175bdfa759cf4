"""What the long-running commands share: starting Redis, and stopping on a signal."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from service.store.private_redis import private_redis


@asynccontextmanager
async def redis_at(url: str | None, data: Path) -> AsyncIterator[str]:
    """The operator's Redis, or else the private one of the data folder."""
    if url:
        yield url
    else:
        async with private_redis(data) as private:
            yield private


def stop_signal() -> asyncio.Future[None]:
    """Completes on Ctrl-C or SIGTERM, which from now on no longer interrupt."""
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[None] = loop.create_future()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, lambda: None if stopped.done() else stopped.set_result(None))
    return stopped


async def until(stopped: asyncio.Future[None], work: asyncio.Task[None]) -> None:
    """Returns when asked to stop, or raises what ended the work."""
    finished, _ = await asyncio.wait([stopped, work], return_when=asyncio.FIRST_COMPLETED)
    for ending in finished:
        ending.result()
