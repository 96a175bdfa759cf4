"""Runs the garbage collector seldom enough to cost little, and so that it never stops the tables for long.

Python's own trigger counts objects made less objects freed. In steady play those nearly cancel, so the young
generation comes to hold every table's state before it is collected, and then that takes 50 ms. So the young
are collected by the clock.

A full collection takes half a second with 4,000 sockets. Neither play nor a closed socket leaves a cycle, so
a busy worker puts it off, unless the heap has grown far beyond what its tasks account for.
"""

import asyncio
import gc
import sys
from collections.abc import Awaitable

_TICK_SECONDS = 1
_TICKS_PER_LOOK = 60
_QUIET_TASKS = 1000
"""A socket has about three. With this many, a full collection takes some 30 ms."""
_GROWTH_WHEN_QUIET = 1.05
_MOST_LOOKS_WHEN_QUIET = 60
"""Between two full collections. The heap is measured in blocks, and a few large ones wouldn't show."""
_GROWTH_WHEN_BUSY = 2
_BLOCKS_PER_TASK = 200
"""A full table takes about 120 for each of its tasks."""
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
        blocks, looks = sys.getallocatedblocks(), 0
        while not (looks and _is_due(blocks, looks)):
            for _ in range(_TICKS_PER_LOOK):
                await asyncio.sleep(_TICK_SECONDS)
                gc.collect(1)
            looks += 1
        gc.collect()


def _is_due(blocks_after_last: int, looks: int) -> bool:
    blocks, tasks = sys.getallocatedblocks(), len(asyncio.all_tasks())
    if tasks > _QUIET_TASKS:
        return blocks > _GROWTH_WHEN_BUSY * blocks_after_last + _BLOCKS_PER_TASK * tasks
    return blocks > _GROWTH_WHEN_QUIET * blocks_after_last or looks >= _MOST_LOOKS_WHEN_QUIET
