"""Honest hands, checked by the Mini App's own modules: `python -m tests.witness.honest [DICE MAHJONG]`.

Devices reload, tap twice and answer late, and the two workers are killed in turn. None may raise an alarm.
"""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from service.rooms.room import edit_room
from service.store.answer import done
from service.tasks import Tasks
from service.web import sessions
from tests.benchmarks.stage import staged
from tests.games import OPTIONS
from tests.harness import set_chips

SPEED = 200
TIMERS = {
    "turn": 200,
    "claim": 200,
    "bank": 0,
    "ready": 400,
    "betting": 200,
    "rolling": 200,
    "idle": 100_000,
    "lobby": 100_000,
}
"""At that speed, a late answer is too late."""
PARTIES = [
    ("chinchiro", 2, []),
    ("zhuoji", 2, ["zhuoji.form two"]),
    ("zhuoji", 2, ["zhuoji.exchange on", "zhuoji.bidding on", "zhuoji.form three_void"]),
    ("chinchiro", 1, []),
    ("zhuoji", 1, []),
    ("zhuoji", 4, []),
    ("chinchiro", 3, ["chinchiro.traditional on"]),
    *[("chinchiro", 1, [])] * 9,
]
"""A game, how many people play it, and their room's settings."""


@dataclass
class Run:
    hands: defaultdict = field(default_factory=lambda: defaultdict(set))
    """Those that were played and checked, by game."""
    outcomes: Counter = field(default_factory=Counter)
    """One for each device in each hand."""
    alarms: list = field(default_factory=list)
    reloads: int = 0
    kills: int = 0
    refused: int = 0
    sights: int = 0

    def take(self, line):
        if "reload" in line:
            self.reloads += 1
            return
        self.outcomes[line["status"], line["reason"]] += 1
        self.refused += line["refused"]
        self.sights += line["sights"]
        if line["status"] == "alarm":
            self.alarms.append(line)
        if line["status"] != "cancelled":
            self.hands[line["game"]].add(line["hand"])


async def play(dice, mahjong, *, parties=PARTIES, checks_between_kills=1000, patience=900):
    run = Run()
    async with staged(durable=False, speed=SPEED) as stage, Tasks() as tasks:
        await stage.withhold_duty()
        workers = [await stage.start_worker() for _ in range(2)]
        orders = {
            "origins": [worker.origin for worker in workers],
            "parties": [await _gather(stage, *party) for party in parties],
            "wanted": {"chinchiro": dice, "zhuoji": mahjong},
        }

        first = orders["parties"][0]["tokens"]
        first.append(first[0])  # That person plays on two devices at once.

        async def kill_in_turn():
            for worker in cycle(workers):
                while run.outcomes.total() < (run.kills + 1) * checks_between_kills:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                worker.kill()
                run.kills += 1
                print(f"{run.outcomes.total():,} checks, {len(run.alarms)} alarms", file=sys.stderr)
                await worker.start(stage.http)

        tasks.spawn(kill_in_turn())
        script, pipe = Path(__file__).with_name("devices.mjs"), asyncio.subprocess.PIPE
        node = await asyncio.create_subprocess_exec(
            "node", "--experimental-websocket", "--no-warnings", script, stdin=pipe, stdout=pipe, limit=2**22
        )
        try:
            node.stdin.write(json.dumps(orders).encode())
            node.stdin.close()
            async with asyncio.timeout(patience):
                async for line in node.stdout:
                    run.take(json.loads(line))
            assert await node.wait() == 0
        except TimeoutError as error:
            error.add_note(f"{run.outcomes}\n{workers[0].log[-4000:]}")
            raise
        finally:
            if node.returncode is None:
                node.kill()
                await node.wait()
    return run


async def _gather(stage, game, size, settings):
    _, room, people = await stage.found_group(size)

    def change(transaction):
        changed = edit_room(transaction)
        changed.settings.timers.update(TIMERS)
        for setting in settings:
            OPTIONS.change(changed, *setting.split(), None)
        return done()

    (await stage.store.transact(room, change)).accepted()
    for person in people:
        await set_chips(stage.store, room, person, 10**7)
        await stage.table_store.notice(room, person.id)
    tokens = [sessions.issue(stage.store, stage.keyring, person, None) for person in people]
    return {"game": game, "room": room, "tokens": tokens}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.witness.honest", description=__doc__)
    parser.add_argument("dice", type=int, nargs="?", default=9600)
    parser.add_argument("mahjong", type=int, nargs="?", default=400)
    arguments, began = parser.parse_args(), time.monotonic()
    run = asyncio.run(play(arguments.dice, arguments.mahjong, patience=1800))
    print(", ".join(f"{len(hands):,} hands of {game}" for game, hands in run.hands.items()))
    print(f"{run.reloads:,} reloads, {run.kills} killed workers, {run.refused:,} refused commands")
    for (status, reason), count in run.outcomes.most_common():
        print(f"{count:8,} {status} ({reason})")
    for alarm in run.alarms[:3]:
        print(alarm["evidence"])
    print(f"{len(run.alarms)} alarms in {time.monotonic() - began:.0f} s")
    return int(bool(run.alarms))


if __name__ == "__main__":
    sys.exit(main())
