"""One worker's memory with 1,000 tables and 4,000 sockets, over an hour's play or the same hands in haste."""

import asyncio
import resource
import time
from contextlib import asynccontextmanager

from tests.benchmarks import report
from tests.benchmarks.crowd import playing
from tests.benchmarks.stage import cpu_seconds, resident_megabytes, staged

TABLES = 1000
HUMAN_GAP_SECONDS = 4
"""Between two moves at a table, the rest after a discard included."""
HANDS_IN_AN_HOUR = 17_000
_SAMPLES = 12


async def hour(minutes=60):
    """1,000 tables at human pace for an hour: the worker's memory and CPU every five minutes."""
    async with _full_house(haste=1, gap=HUMAN_GAP_SECONDS) as (_, note):
        for _ in range(_SAMPLES):
            await asyncio.sleep(minutes * 60 / _SAMPLES)
            note()


async def pauses():
    """The longest that a worker with 1,000 tables stands still: as they sit down, then minute by minute."""
    async with _full_house(haste=1, gap=HUMAN_GAP_SECONDS) as (_, note):
        for _ in range(2):
            await asyncio.sleep(65)
            note()


async def hour_in_haste():
    """The same tables play as many hands as in that hour, as fast as they can."""
    async with _full_house(haste=100, gap=0) as (crowd, note), asyncio.timeout(3600):
        for sample in range(1, _SAMPLES + 1):
            while crowd.hands < HANDS_IN_AN_HOUR * sample / _SAMPLES:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            note()


@asynccontextmanager
async def _full_house(haste, gap):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20 * TABLES), most_files))
    async with staged() as stage:
        worker = await stage.start_worker(haste, notes_pauses=True)
        process, began = worker.process.pid, time.monotonic()
        noted_at = began

        def note():
            nonlocal noted_at
            pause, noted_at = max(stage.pauses_since(noted_at), default=0), time.monotonic()
            print(
                f"  {(time.monotonic() - began) / 60:5.1f} min {crowd.sockets:5} sockets"
                f" {crowd.hands:6} hands {crowd.moves:8} moves"
                f" | worker {resident_megabytes(process):4.0f} MB {cpu_seconds(process):5.0f} CPU-s"
                f" | Redis {stage.redis.client.info('memory')['used_memory'] / 1e6:4.0f} MB"
                f" {stage.redis_cpu_seconds():4.0f} CPU-s | {report.spread(crowd.delays)}"
                f" | longest pause {1000 * pause:.0f} ms | refused {dict(crowd.refusals)}",
                flush=True,
            )
            crowd.delays.clear()

        async with playing(stage, [worker], TABLES, HUMAN_GAP_SECONDS) as crowd:
            crowd.gap = gap
            note()
            yield crowd, note
