"""Whether reading a history costs more as it grows: `python -m tests.benchmarks.history`."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from service import history, ids
from service.history import Cursor, Filter
from service.store import keys
from service.store.connection import connect
from service.store.private_redis import private_redis
from tests.service.history.playing import invent

SIZES = (10_000, 100_000)
REPEATS = 60
BUSY, QUIET = ids.new_id(), ids.new_id()

READS = {
    "first page": lambda redis, person, size: history.page(redis, person, Filter(), 20),
    "page in the middle": lambda redis, person, size: history.page(
        redis, person, Filter(), 20, Cursor(size // 2, size)
    ),
    "page that finds nothing": lambda redis, person, size: history.page(redis, person, Filter(QUIET), 20),
    "figures": lambda redis, person, size: history.figures_of(redis, person),
    "best hands": lambda redis, person, size: history.best_hands(redis, person),
}


async def with_history(redis, size):
    person = ids.new_id()
    await invent(redis, person, QUIET)
    for facts in [{"net": 200, "won": True, "rank": 5}, {"net": -200}] * 50:
        await invent(redis, person, BUSY, hand="point_4", **facts)
    # The rest are copies, which saves minutes and leaves the figures as large in Redis as they would be.
    hundred = await redis.lrange(keys.history(person), 1, -1)
    await redis.rpush(keys.history(person), *hundred * (size // len(hundred) - 1))
    return person


async def measure(url):
    async with connect(url) as redis:
        people = {size: await with_history(redis, size) for size in SIZES}
        for name, read in READS.items():
            times = {size: [] for size in SIZES}
            for size in SIZES * REPEATS:
                started = time.perf_counter()
                await read(redis, people[size], size)
                times[size].append(1000 * (time.perf_counter() - started))
            small, large = (statistics.median(times[size]) for size in SIZES)
            print(f"{name:24} {small:6.2f} ms {large:6.2f} ms  x{large / small:.2f}")
        used = await redis.memory_usage(keys.history(people[SIZES[-1]]), samples=0)
        print(f"{used / SIZES[-1]:.1f} bytes a hand")


async def main(folder):
    async with private_redis(folder) as url:
        await measure(url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="oyako-") as temporary:
        asyncio.run(main(Path(temporary)))
