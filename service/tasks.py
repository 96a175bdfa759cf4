"""Background work that outlives its errors and ends when told to."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Self

from service.errors import SetupError
from service.store.connection import REDIS_TROUBLE

log = logging.getLogger(__name__)


class Tasks:
    """Tasks that fail alone, unlike a TaskGroup's, and that are cancelled on leaving the block."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work, name=getattr(work, "__qualname__", None))
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        # A library may swallow a cancellation that meets its own timeout, so keep asking.
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.2)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, SetupError):
            report(task.get_name(), error)


async def forever(step: Callable[[], Awaitable[object]], *, pause: float = 0, retry: float = 0.5) -> None:
    """Repeats `step`, `pause` seconds apart. A run of like failures is logged once."""
    last_failure: type[Exception] | None = None
    while True:
        try:
            await step()
        except SetupError:
            raise
        except Exception as error:
            if type(error) is not last_failure:
                report(getattr(step, "func", step).__qualname__, error)
            last_failure = type(error)
            await asyncio.sleep(retry)
        else:
            last_failure = None
            await asyncio.sleep(pause)


def report(what: str, error: BaseException) -> None:
    if isinstance(error, REDIS_TROUBLE):
        log.warning("%s: Redis is unavailable (%s)", what, type(error).__name__)
    else:
        log.error("%s failed", what, exc_info=error)
