"""100 mahjong tables on 400 sockets, beside boardgame.io with as many."""

import asyncio
import os
import tempfile
import time
from contextlib import asynccontextmanager
from functools import partial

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
    """Moves a CPU-second of the server's processes, with every table moving as fast as it can."""
    cases = {
        "in memory": partial(_boardgame_flat_out, "memory"),
        "plays": _flat_out,
        "two workers": partial(_flat_out, workers=2),
        "three tables to a room": partial(_flat_out, to_a_room=3),
        "events": partial(_flat_out, takes="events"),
        "with patches": partial(_boardgame_flat_out, "patches"),
        "with files": partial(_boardgame_flat_out, "files"),
        "with the chats": partial(_flat_out, has_duty=True),
    }
    rates = {name: [] for name in cases}
    for _ in range(_ROUNDS):
        for name, measure in cases.items():
            rates[name].append(await measure())
    for ours, theirs in (
        ("plays", "in memory"),
        ("plays", "with files"),
        ("events", "in memory"),
        ("events", "with patches"),
        ("with the chats", "in memory"),
    ):
        report.rates(ours, rates[ours], f"boardgame.io {theirs}", rates[theirs])
    for ours in ("two workers", "three tables to a room"):
        report.rates(ours, rates[ours], "plays", rates["plays"])


async def acknowledgements():
    """What the house's signatures cost: the Mini App's sockets, with and without them, in turn."""
    rates = {True: [], False: []}
    for _ in range(_ROUNDS):
        for signed, measured in rates.items():
            measured.append(await _flat_out(takes="events", signed=signed))
    report.rates("acknowledged", rates[True], "not acknowledged", rates[False])


async def latency():
    """From a move until all four sockets have it, at 450 moves a second."""
    for _ in range(_ROUNDS):
        await _boardgame_paced()
        for what, durable in (("each move synced", True), ("in memory", False)):
            async with _in_play(_GAP, takes="events", durable=durable) as (_, _, crowd):
                await _paced(crowd, what, asyncio.sleep(_PACED_SECONDS))
        report.line("a sync of this disk, alone", "", report.spread(_syncs()))


def _syncs():
    """No move that is synced before it is shown can take less."""
    seconds = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(500):
            began = time.perf_counter()
            file.write(bytes(1500))
            os.fdatasync(file.fileno())
            seconds.append(time.perf_counter() - began)
    return seconds


async def latency_with_chats():
    """The same on the worker that also keeps the chats, and then while records are worked on."""
    async with _in_play(_GAP, has_duty=True) as (stage, (worker,), crowd):

        async def has_records():
            return crowd.hands >= TABLES

        await eventually(has_records, "the first hands to end")
        await _paced(crowd, "with the chats", asyncio.sleep(_PACED_SECONDS))
        await _paced(crowd, "the same, during cards and uploads", _work_on_records(stage, worker, crowd))


@asynccontextmanager
async def _in_play(gap, *, has_duty=False, workers=1, durable=True, **seating):
    async with staged(durable=durable) as stage:
        if not has_duty:
            await stage.withhold_duty()
        started = [await stage.start_worker(HASTE) for _ in range(workers)]
        async with playing(stage, started, TABLES, gap, **seating) as crowd:
            await asyncio.sleep(_WARM_UP_SECONDS)
            yield stage, started, crowd


async def _flat_out(**options):
    async with _in_play(0, **options) as (_, workers, crowd):

        def counters():
            return crowd.moves, sum(cpu_seconds(worker.process.pid) for worker in workers)

        before = counters()
        await asyncio.sleep(_SPELL_SECONDS)
        moves, seconds = (now - then for now, then in zip(counters(), before, strict=True))
        assert not crowd.refusals, crowd.refusals
    return moves / seconds


async def _boardgame_flat_out(mode):
    async with boardgame(TABLES, 0, mode) as peer:
        await asyncio.sleep(_WARM_UP_SECONDS)
        await peer.delays()
        before = cpu_seconds(peer.server.pid)
        await asyncio.sleep(_SPELL_SECONDS)
        return len(await peer.delays()) / (cpu_seconds(peer.server.pid) - before)


async def _boardgame_paced():
    async with boardgame(TABLES, _GAP) as peer:
        await asyncio.sleep(_WARM_UP_SECONDS)
        await peer.delays()
        await asyncio.sleep(_PACED_SECONDS)
        delays = await peer.delays()
        report.delays("boardgame.io in memory", delays, f"at {len(delays) / _PACED_SECONDS:.0f} moves/s")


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
