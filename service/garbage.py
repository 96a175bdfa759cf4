"""Runs the garbage collector by the clock, so that it never stops the tables for long.

Python's own trigger counts objects made less objects freed. In steady play those nearly cancel, so the young
generation comes to hold every table's state before it is collected, and then that takes 50 ms.
"""

import asyncio
import gc
from collections.abc import Awaitable
from itertools import count

_TICK_SECONDS = 0.1
_MIDDLE_TICKS = 3
_FULL_TICKS = 3000
_YOUNG_OBJECTS = 20_000
"""For a burst between two ticks. With Python's few hundred, moves in flight would grow old."""
_NEVER = 2**30


async def collected_during(work: Awaitable[None]) -> None:
    # Going through what the imports made, aiogram's models above all, would take 100 ms.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
    collecting = asyncio.create_task(_collect())
    try:
        await work
    finally:
        collecting.cancel()


async def _collect() -> None:
    for tick in count(1):
        await asyncio.sleep(_TICK_SECONDS)
        gc.collect(2 if tick % _FULL_TICKS == 0 else 1 if tick % _MIDDLE_TICKS == 0 else 0)
