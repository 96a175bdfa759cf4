"""The engine and the verifier, each round in a new process so that it starts with empty tables."""

import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from engine import hand as hands
from engine.events import CLOCK, PLAYER, Sit
from engine.zhuoji import ZHUOJI, Rules, awaited, legal_moves, shapes
from engine.zhuoji.events import Deal, Resolve, SeatMove
from engine.zhuoji.tiles import COPIES, TILES, pack
from replays.format import encode, join
from replays.log import Log, open_log
from replays.simulation import Session
from replays.verify import verify
from tests.benchmarks import report
from tests.benchmarks.rivals import engine_rate

ROUNDS = range(5)
_SHAPES = 50_000
_HANDS = 500
_FOLDER = 3000
_RESOLVE = Resolve(by=CLOCK)


def steps_to_ready():
    """Steps to ready on random 14-tile hands of three suits, each seen once."""
    ours, theirs = zip(
        *((_afresh(_steps, seed), engine_rate("mahjong", seed)) for seed in ROUNDS), strict=True
    )
    first, later = zip(*ours, strict=True)
    report.rates(f"a CPU-second, a process's first {_SHAPES:,} hands", first, "mahjong", theirs)
    report.rates(f"a CPU-second, its next {_SHAPES:,}", later, "mahjong", theirs)


def random_play():
    """Engine steps in random play with the legal moves listed, and full verification of the same hands."""
    rounds = [
        (*_afresh(_play_and_verify, seed), engine_rate("rlcard", seed), engine_rate("riichienv", seed))
        for seed in ROUNDS
    ]
    steps, seat_moves, played, verified, rlcard, riichienv = zip(*rounds, strict=True)
    report.rates("steps a CPU-second", steps, "rlcard", rlcard)
    report.rates("steps a CPU-second", steps, "riichienv", riichienv)
    report.rates("the same, counting the seats' moves alone", seat_moves, "rlcard", rlcard)
    report.rates("the same, counting the seats' moves alone", seat_moves, "riichienv", riichienv)
    report.rates("records verified a CPU-second", verified, "hands played", played)


def folder():
    """`oyako verify` on a folder of mahjong records."""
    records, cores, speeds = _records(*_play(0, _FOLDER)), [], []
    with tempfile.TemporaryDirectory(prefix="oyako-") as path:
        for number, record in enumerate(records):
            Path(path, f"{number}.jsonl").write_bytes(record)
        command = [sys.executable, "-m", "service", "verify", path]
        for _ in range(3):
            before = os.times()
            subprocess.run(command, check=True, capture_output=True)
            after = os.times()
            seconds = after.elapsed - before.elapsed
            cores.append((sum(after[2:4]) - sum(before[2:4])) / seconds)
            speeds.append(len(records) / seconds)
    report.line("records a second, start-up included", f"{median(speeds):,.0f}")
    report.line("cores kept busy", f"{median(cores):.2f}", f"of {os.cpu_count()}")


def _afresh(work, seed):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, seed).result()


def _steps(seed):
    chance, rates = random.Random(seed), []
    for _ in range(2):
        dealt = [pack(chance.sample(TILES * COPIES, 14)) for _ in range(_SHAPES)]
        began = time.process_time()
        for hand in dealt:
            shapes.steps(hand)
        rates.append(_SHAPES / (time.process_time() - began))
    return rates


def _play(seed, count=_HANDS):
    """The session, and each hand with its events. Every move is checked by the rules, as at a table."""
    chance, session, games = random.Random(seed), Session(str(seed)), []
    for number in range(count):
        secret = session.derive(number)
        hand = open_log(ZHUOJI, Rules(), secret=secret, hand_id=secret.hex()[:12], table=str(number)).hand
        events = [hand.opened]
        opening = [Deal(by=CLOCK), *(Sit(seat, name="0" * 64, by=PLAYER) for seat in (3, 2, 1, 0))]
        while not hand.ended:
            if opening:
                move = opening.pop()
            elif seats := awaited(hand.state):
                move = chance.choice(legal_moves(hand.state, seats[0]))
            else:
                move = _RESOLVE
            hand, logged = hands.play(hand, move, 0)
            events += logged
        games.append((hand, events))
    return session, games


def _records(session, games):
    return [Log(hand, join(map(encode, events))).record(session.signer) for hand, events in games]


def _play_and_verify(seed):
    """Both are timed in a process that has played as many other hands, and has never seen these."""
    _play(-1 - seed)
    began = time.process_time()
    session, games = _play(seed)
    playing = time.process_time() - began
    events = [event for _, logged in games for event in logged]
    seat_moves = sum(isinstance(event, SeatMove) for event in events)
    steps = seat_moves + sum(isinstance(event, Resolve) for event in events)
    verifying = _afresh(_verify, _records(session, games))
    return steps / playing, seat_moves / playing, _HANDS / playing, _HANDS / verifying


def _verify(records):
    _play(-100)
    began = time.process_time()
    assert all(verify(record).valid for record in records)
    return time.process_time() - began
