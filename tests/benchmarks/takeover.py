"""How long a table is left alone when the worker that looks after it is killed."""

import asyncio
import time
from statistics import median

from service.store import keys
from tests.benchmarks import report
from tests.benchmarks.stage import staged
from tests.servers import eventually

KILLS = 5
_BETTING_SECONDS = 2
_JUST_BEFORE_MS = 30


async def takeover():
    """From kill -9 of the worker on Telegram duty, just before a deadline that it set, until another acts."""
    async with staged() as stage:
        on_duty, times = await stage.start_worker(), []
        for kill in range(KILLS):
            chat, room, _ = await stage.found_group(2)
            await stage.set_timers(room, betting=_BETTING_SECONDS)
            message = await stage.sandbox.ask(chat.members[0], chat, "/chinchiro")
            heir = await stage.start_worker()
            # Each kill comes at another point of the lease's and the sweep's half second.
            await asyncio.sleep(kill / KILLS / 2)
            times.append(await _kill(stage, on_duty, chat, message))
            on_duty = heir
    for what, seconds in zip(
        ("a tap is answered", "the deadline fires"), zip(*times, strict=True), strict=True
    ):
        report.line(what, f"{median(seconds):.1f} s", f"at most {max(seconds):.1f} s")


async def _kill(stage, worker, chat, message):
    sandbox, (first, second) = stage.sandbox, chat.members
    data = message.button("10").callback_data
    table = data.split(":")[1]

    async def due():
        return await stage.store.redis.zscore(keys.deadlines(table), table)

    async def is_counting_down():
        return await due() - stage.store.pace.now() <= 1000 * _BETTING_SECONDS and await due()

    async def has_fired():
        return await due() != deadline

    async def time_to(event):
        await event
        return time.monotonic() - killed

    await sandbox.tap(first, message, data=data)
    deadline = await eventually(is_counting_down, "the betting clock")
    await asyncio.sleep((deadline - _JUST_BEFORE_MS - stage.store.pace.now()) / 1000)
    killed = time.monotonic()
    worker.kill()
    tap = sandbox.tap(second, message, data=data, timeout=30)
    return await asyncio.gather(time_to(tap), time_to(eventually(has_fired, "the deadline")))
