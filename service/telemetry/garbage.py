"""Runs the garbage collector seldom enough to cost little, and so that it rarely stops the tables for long.

Python's own trigger counts objects made less objects freed. In steady play those nearly cancel, so the young
generation comes to hold every table's state before it is collected, and then that takes 50 ms. So the young
are collected by the clock. Play itself leaves no cycles, so the old wait until the heap has grown.
"""

import asyncio
import gc
import sys
from collections.abc import Awaitable

_TICK_SECONDS = 1
_TICKS_PER_LOOK = 60
_GROWTH = 1.05
_MOST_LOOKS = 60
"""Between two full collections. The heap is measured in blocks, and a few large ones wouldn't show."""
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
    while True:
        most_blocks = _GROWTH * sys.getallocatedblocks()
        for _ in range(_MOST_LOOKS):
            for _ in range(_TICKS_PER_LOOK):
                await asyncio.sleep(_TICK_SECONDS)
                gc.collect(1)
            if sys.getallocatedblocks() > most_blocks:
                break
        gc.collect()
