"""Paints the cards of posts, in the second process."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache

from engine.refusal import Refusal
from service.records.offload import Offload
from service.tasks import report

_AT_ONCE = 8
_PATIENCE_SECONDS = 4
_KEPT, _KEPT_SECONDS = 32, 60


class Painter:
    """A chat's next messages wait for its card, so a busy server leaves the card out."""

    def __init__(self, offload: Offload) -> None:
        self._offload, self._places = offload, asyncio.Semaphore(_AT_ONCE)
        self._paintings: TTLCache[bytes, asyncio.Task[bytes | None]] = TTLCache(_KEPT, _KEPT_SECONDS)
        """One result goes to a group and to up to four seats, which share one painting for each language."""

    async def paint(self, work: Callable[[], bytes]) -> bytes | None:
        if self._places.locked():
            return None
        async with self._places:
            key = pickle.dumps(work)
            painting = self._paintings[key] = self._paintings.get(key) or asyncio.create_task(self._run(work))
            return await asyncio.shield(painting)

    async def _run(self, work: Callable[[], bytes]) -> bytes | None:
        try:
            with suppress(TimeoutError, Refusal):
                return await asyncio.wait_for(self._offload.run(work), _PATIENCE_SECONDS)
        except Exception as error:  # The result must still be told.
            report("painting a card", error)
        return None
