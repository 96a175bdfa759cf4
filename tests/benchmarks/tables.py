"""100 mahjong tables on 400 sockets, beside boardgame.io with as many."""

import asyncio
import time
from contextlib import asynccontextmanager
from statistics import median

from service.records import archive
from service.store import keys
from tests.benchmarks import report
from tests.benchmarks.crowd import playing
from tests.benchmarks.rivals import boardgame
from tests.benchmarks.stage import cpu_seconds, staged
from tests.servers import eventually

TABLES = 100
HASTE = 100
"""A discard rests for 10 ms, which is still a timer and a commit of its own."""
MOVES_PER_SECOND = 450
_GAP = TABLES / MOVES_PER_SECOND
_WARM_UP_SECONDS = 8
"""Long enough for Node to have compiled its code, and for the tables to have fallen out of step."""
_SPELL_SECONDS = 6
_ROUNDS = 3
_PACED_SECONDS = 20


async def throughput():
    """Moves a CPU-second of the server's process, with every table moving as fast as it can."""
    theirs, plain, on_duty = [], [], []
    for _ in range(_ROUNDS):
        theirs.append(await _boardgame_flat_out())
        plain.append(await _flat_out(has_duty=False))
        on_duty.append(await _flat_out(has_duty=True))
    for worker, rounds in (("a worker", plain), ("the worker with the chat", on_duty)):
        moves, commits, redis = zip(*rounds, strict=True)
        report.rates(f"{worker}: people's moves", moves, "boardgame.io", theirs, "1×")
        report.rates(f"{worker}: with the clock's", commits, "boardgame.io", theirs)
        report.line(f"{worker}: people's moves a CPU-second of Redis", f"{median(redis):,.0f}")


async def latency():
    """From a move until all four sockets have it, at 450 moves a second; then while records are worked on."""
    for _ in range(_ROUNDS):
        await _paced_round()


async def _paced_round():
    async with boardgame(TABLES, _GAP) as peer:
        await asyncio.sleep(_WARM_UP_SECONDS)
        await peer.delays()
        await asyncio.sleep(_PACED_SECONDS)
        delays = await peer.delays()
        report.delays("boardgame.io", delays, f"at {len(delays) / _PACED_SECONDS:.0f} moves/s")
    async with _in_play(_GAP, has_duty=False) as (_, _, crowd):
        await _paced(crowd, "a worker (target 50 ms)", asyncio.sleep(_PACED_SECONDS))
    async with _in_play(_GAP, has_duty=True) as (stage, worker, crowd):

        async def has_records():
            return crowd.hands >= TABLES

        await eventually(has_records, "the first hands to end")
        await _paced(crowd, "the worker with the chat (target 50 ms)", asyncio.sleep(_PACED_SECONDS))
        await _paced(crowd, "the same, during cards and uploads", _work_on_records(stage, worker, crowd))


@asynccontextmanager
async def _in_play(gap, *, has_duty):
    async with staged() as stage:
        if not has_duty:
            stage.withhold_duty()
        worker = await stage.start_worker(HASTE)
        async with playing(stage, worker, TABLES, gap) as crowd:
            await asyncio.sleep(_WARM_UP_SECONDS)
            yield stage, worker, crowd


async def _flat_out(*, has_duty):
    async with _in_play(0, has_duty=has_duty) as (stage, worker, crowd):

        def counters():
            return crowd.moves, crowd.discards, cpu_seconds(worker.process.pid), stage.redis_cpu_seconds()

        before = counters()
        await asyncio.sleep(_SPELL_SECONDS)
        moves, discards, ours, redis = (now - then for now, then in zip(counters(), before, strict=True))
        assert not crowd.refusals, crowd.refusals
    return moves / ours, (moves + discards) / ours, moves / redis


async def _boardgame_flat_out():
    async with boardgame(TABLES, 0) as peer:
        await asyncio.sleep(_WARM_UP_SECONDS)
        await peer.delays()
        before = cpu_seconds(peer.server.pid)
        await asyncio.sleep(_SPELL_SECONDS)
        return len(await peer.delays()) / (cpu_seconds(peer.server.pid) - before)


async def _paced(crowd, what, meanwhile):
    crowd.delays.clear()
    moves, began = crowd.moves, time.monotonic()
    done = await meanwhile
    report.delays(what, crowd.delays, f"at {(crowd.moves - moves) / (time.monotonic() - began):.0f} moves/s")
    if done:
        report.line("cards drawn, and as many uploads verified", done)


async def _work_on_records(stage, worker, crowd):
    """Cards that were never drawn before, and uploads, as fast as one address is allowed them."""
    redis, done, until = stage.store.redis, 0, time.monotonic() + _PACED_SECONDS

    async def insist(method, path, data=None):
        while True:
            async with stage.http.request(method, worker.origin + path, data=data) as response:
                await response.read()
                if response.status != 429:
                    response.raise_for_status()
                    return
            await asyncio.sleep(0.1)

    for table in crowd.tables:
        if time.monotonic() < until and (hand := await redis.lindex(keys.table_hands(table), 0)):
            hand_info = await archive.sealed(redis, hand.decode())
            await insist("GET", f"/r/{hand_info.link()}.png")
            await insist("POST", "/api/verify", hand_info.record())
            done += 1
    return done
