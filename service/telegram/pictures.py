"""Paints the pictures of posts, in the second process."""

import asyncio
from collections.abc import Callable

from engine.refusal import Refusal
from service.records.offload import Offload
from service.tasks import report

_AT_ONCE = 4
_PATIENCE_SECONDS = 5


class Painter:
    """A chat's next messages wait for its picture, so a busy server leaves the picture out."""

    def __init__(self, offload: Offload) -> None:
        self._offload, self._places = offload, asyncio.Semaphore(_AT_ONCE)

    async def paint(self, work: Callable[[], bytes]) -> bytes | None:
        if self._places.locked():
            return None
        try:
            async with self._places, asyncio.timeout(_PATIENCE_SECONDS):
                return await self._offload.run(work)
        except (TimeoutError, Refusal):
            return None
        except Exception as error:  # The result must still be told.
            report("painting a card", error)
            return None
