"""Paints the cards of posts, in the second process."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache

from engine.refusal import Refusal
from service.pace import Pace
from service.records.offload import Offload
from service.tasks import report
from service.throttle import Throttle

PATIENCE_SECONDS = 4
_CHATS_WAITING = 8
_PER_SECOND, _BURST = 1, 8
"""A card takes about a quarter of a second, and the process has replays and uploads to serve as well."""
_KEPT, _KEPT_SECONDS = 32, 60


class Painter:
    """A chat's next messages wait for its card, so a busy server leaves the card out."""

    def __init__(self, offload: Offload, pace: Pace) -> None:
        self._offload, self._places = offload, asyncio.Semaphore(_CHATS_WAITING)
        self._patience, self._budget = PATIENCE_SECONDS / pace.speed, Throttle(_PER_SECOND, _BURST)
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
        if not self._budget.allows(None):
            return None
        try:
            with suppress(TimeoutError, Refusal):
                return await asyncio.wait_for(self._offload.run(work), self._patience)
        except Exception as error:  # The result must still be told.
            report("painting a card", error)
        return None
