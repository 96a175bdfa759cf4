"""Plays the evening against a real `oyako serve`, and compares what the group saw with what happened."""

import asyncio
import json
import random
import re
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from aiohttp import ClientSession

from service.records import archive
from service.sandbox import Sandbox
from service.store import keys
from service.store.connection import call, connect
from service.store.private_redis import private_redis
from service.tasks import end
from tests.benchmarks.evening import people
from tests.games import audit
from tests.harness import Site
from tests.servers import WorkerProcess, serving_sandbox

_SETTLING_SECONDS = 120


class Hand(NamedTuple):
    id: str
    game: str
    number: int
    opened: float
    ended: float


@dataclass
class Outcome:
    hands: list[Hand]
    mahjong_moves: int
    waits: dict[str, list[float]]
    """For an answer, in seconds, by what was asked."""
    round_delays: list[float]
    """From a round's opening until the group could bet in it, for those in which it ever could."""
    result_delays: list[float]
    group_calls: int
    too_many_requests: int
    findings: list[str]
    """Whatever went wrong, apart from slowness."""


class Evening:
    def __init__(self, players, with_app, round_seconds, speed, seed):
        self.round_seconds, self.speed, self.chance = round_seconds, speed, random.Random(seed)
        self.sandbox = Sandbox(speed=speed)
        host = (people.AppPlayer if with_app else people.DicePlayer)(self, "Host")
        self.dice = [host, *(people.DicePlayer(self, f"Player {n}") for n in range(2, players + 1))]
        self.mahjong = [people.MahjongPlayer(self, name) for name in ("East", "South")]
        self.admin = people.Admin(self, "Admin")
        self.group = self.sandbox.group("Club", self.sandbox.people, [self.admin.person])
        self.waits, self.unanswered = defaultdict(list), []
        self.offered_at, self.linked_at = {}, {}
        self.questions, self.is_over = [], False

    def start(self, question):
        """Its answer is waited for even if the evening ends first."""
        self.questions.append(asyncio.create_task(question))
        return asyncio.shield(self.questions[-1])

    async def play(self, seconds):
        dice, (east, south), admin = self.dice, self.mahjong, self.admin
        # The others have never written to the bot, so it can answer them only in the group.
        for guest in (east, south, *dice[::2]):
            await self.sandbox.ask(guest.person, guest.private, "/start")
        self.sandbox.say(dice[0].person, self.group, "/chinchiro")
        doings = [
            *(player.play(is_host=player is dice[0]) for player in dice),
            east.play(inviting=south),
            south.play(),
            people.send_commands(self, dice),
            admin.change_settings(),
        ]
        tasks = [asyncio.create_task(doing) for doing in doings]
        try:
            done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
            for task in done:
                task.result()
        finally:
            self.is_over = True
            await end(tasks)
        await asyncio.gather(*self.questions)

    async def watch_group(self):
        """Notes when each hand's buttons and link first appear."""
        while True:
            await self.sandbox.changes.since(self.sandbox.changes.count)
            now = time.time()
            for offer in people.offers(self.group.bot_messages):
                if offer.kind == "bet":
                    self.offered_at.setdefault(offer.hand, now)
            for hand in self.results():
                self.linked_at.setdefault(hand, now)

    def results(self):
        """For each hand, the ids of the group's messages that link to it, except answers and standings."""
        found = defaultdict(set)
        for message in self.group.bot_messages:
            is_answer = any(people.answers(command, message) for command in ("/wallet", "/history"))
            if not (is_answer or "Final standings" in message.text):
                for hand in re.findall(r"(?:/r/|startapp=r)(\w{12})", " ".join(message.links)):
                    found[hand].add(message.id)
        return dict(found)

    def misshown(self, hands):
        """Each result belongs in one message, which is neither above nor later than the next hand's."""
        results = self.results()
        found = [
            f"{hand.game} hand {hand.number} is shown {len(results.get(hand.id, ()))} times"
            for hand in hands
            if len(results.get(hand.id, ())) != 1
        ]
        for earlier, later in pairwise(hand for hand in hands if hand.id in results):
            is_below = min(results[earlier.id]) > max(results[later.id])
            is_later = self.linked_at.get(earlier.id, 0) > self.linked_at.get(later.id, time.time())
            if earlier.game == later.game and (is_below or is_later):
                found.append(f"{later.game} hand {later.number} is shown before hand {earlier.number}")
        return found


async def run(minutes=10, players=5, round_seconds=8, with_app=False, speed=1, seed=1):
    evening = Evening(players, with_app, round_seconds, speed, seed)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="oyako-")))
        sandbox = await stack.enter_async_context(serving_sandbox(evening.sandbox))
        http = await stack.enter_async_context(ClientSession())
        worker = WorkerProcess(folder, sandbox, speed=speed)
        stack.push_async_callback(worker.stop)
        await worker.start(http)
        evening.site = Site(worker.origin, sandbox, http)
        url = await stack.enter_async_context(private_redis(folder / "oyako-data"))
        redis = await stack.enter_async_context(connect(url))
        stack.push_async_callback(end, [asyncio.create_task(evening.watch_group())])

        await evening.play(60 * minutes / speed)
        calls = [each for each in sandbox.calls if each.chat_id == evening.group.id]
        hands = await _finished_hands(redis, (await call(redis, "GET", keys.chat(evening.group.id))).decode())
        with suppress(TimeoutError):
            await sandbox.until(lambda: not evening.misshown(hands), max(15, _SETTLING_SECONDS / speed))
        findings = [f"{what} came to nothing" for what in evening.unanswered] + evening.misshown(hands)
        findings += [f"audit: {difference}" for difference in (await audit(redis)).differences]
        if "Traceback" in worker.log:
            findings.append(f"the worker logged an error:\n{worker.log}")
    return Outcome(
        hands,
        sum(player.moves for player in evening.mahjong),
        evening.waits,
        [evening.offered_at[hand.id] - hand.opened for hand in hands if hand.id in evening.offered_at],
        [evening.linked_at[hand.id] - hand.ended for hand in hands if hand.id in evening.linked_at],
        sum(each.method.startswith(("send", "edit", "delete")) for each in calls),
        sum(each.status == 429 for each in sandbox.calls),
        findings,
    )


async def _finished_hands(redis, room):
    """Table by table, each in the order of play."""
    hands = []
    for table in await call(redis, "LRANGE", keys.room_tables(room), 0, -1):
        for hand in await call(redis, "LRANGE", keys.table_hands(table.decode()), 0, -1):
            hand_info = await archive.sealed(redis, hand.decode())
            opened, *events = map(json.loads, hand_info.record().splitlines())
            if hand_info.was_played:
                ended = next(event["at"] for event in events if event["type"] == "ended")
                hands.append(
                    Hand(hand_info.id, opened["game"], opened["number"], opened["at"] / 1000, ended / 1000)
                )
    return hands
