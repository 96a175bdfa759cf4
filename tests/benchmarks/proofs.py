"""Whether a proof from the public log costs more as the log grows. Two services take turns."""

import random
import time
from contextlib import AsyncExitStack
from statistics import median

from service.public_log.tree import Tree
from tests.benchmarks import report
from tests.benchmarks.stage import staged
from tests.service.public_log.hands import made_up, many

SIZES = (1_000, 1_000_000)
_HANDS_AT_ONCE = 1_000
_REPEATS = 1_000


async def proofs():
    """a proof over HTTP with a thousand hands in the public log, and with a million"""
    async with AsyncExitStack() as stack:
        served = []
        for size in SIZES:
            stage = await stack.enter_async_context(staged(speed=20))  # Which lifts the limit on requests.
            redis = stage.store.redis
            before = (await redis.info("memory"))["used_memory"]
            for start in range(0, size, _HANDS_AT_ONCE):
                await (await Tree.latest(redis)).append(many(range(start, start + _HANDS_AT_ONCE)))
            used = (await redis.info("memory"))["used_memory"] - before
            served.append((stage, await stage.start_worker(), size))
        report.line(f"Redis for each of {size:,} hands", f"{used / size:.0f} B")

        paths = {
            "the latest hand's inclusion": lambda size: _of_hand(size - 1),
            "a random hand's inclusion": lambda size: _of_hand(random.randrange(size)),
            "consistency with ten hands before": lambda size: f"/log/consistency?from={2 * size - 20}",
        }
        for what, path in paths.items():
            seconds = {size: [] for size in SIZES}
            for _ in range(_REPEATS):
                for stage, worker, size in served:
                    address, began = worker.origin + path(size), time.perf_counter()
                    async with stage.http.get(address, raise_for_status=True) as response:
                        assert b'"proof":["' in await response.read()
                    seconds[size].append(time.perf_counter() - began)
            small, large = (1000 * median(seconds[size]) for size in SIZES)
            report.line(what, f"{small:.2f} ms", f"with a million {large:.2f} ms: {large / small:.2f}×")


def _of_hand(number):
    return f"/log/hand/{made_up(number)[0].subject.hex()}"
