"""Updates as real groups send them, played against the service. cases/README.md gives the format."""

import asyncio
import json
import re
import time
from contextlib import suppress
from pathlib import Path

import pytest
from aiohttp import ClientSession
from redis.asyncio import Redis

from service.sandbox import Chat, Message, Person
from service.sandbox.model import Content
from service.store import keys
from tests.servers import WorkerProcess, eventually

CASES = {
    path.stem: json.loads(path.read_bytes()) for path in Path(__file__).with_name("cases").glob("*.json")
}
LONGEST_REAL_WAIT = 2
FIRST_BOT_MESSAGE = 100_000


def cases(*, with_kill):
    return [
        pytest.param(case, id=name)
        for name, case in sorted(CASES.items())
        if any("kill" in step for step in case["steps"]) == with_kill
    ]


@pytest.fixture
def speed(case, speed):
    longest = max(step.get("wait", step.get("seconds", 0)) for step in case["steps"])
    return max(speed, longest / LONGEST_REAL_WAIT)


@pytest.mark.parametrize("case", cases(with_kill=False))
async def test_a_case(case, service, sandbox):
    await Playback(case, sandbox, service.store.redis).run()


@pytest.mark.parametrize("case", cases(with_kill=True))
async def test_a_case_in_which_the_service_is_killed(case, sandbox, shared_redis, redis_url, speed, tmp_path):
    worker = WorkerProcess(tmp_path, sandbox, redis_url, speed=speed)
    node = shared_redis.holder(keys.INBOX)[0] if hasattr(shared_redis, "holder") else shared_redis
    async with ClientSession() as http, Redis.from_url(node.url) as redis:
        try:
            await worker.start(http)
            await Playback(case, sandbox, redis, worker.kill, lambda: worker.start(http)).run()
        finally:
            worker.kill()
    assert "Traceback" not in worker.log


class Playback:
    def __init__(self, case, sandbox, redis, kill=None, start=None):
        self.case, self.sandbox, self.redis, self.kill, self.start = case, sandbox, redis, kill, start
        self.chat = Chat(id=case["chat"], type="supergroup", title="", members=[], last_id=FIRST_BOT_MESSAGE)
        sandbox.chats[self.chat.id] = self.chat
        self.marked, self.is_running = 0, True

    async def run(self):
        for step in self.case["steps"]:
            await self.take(step)
        await self.handled()
        for pattern in self.case.get("must", []):
            await self.until(pattern)
        written = self.written(self.calls())
        assert not [pattern for pattern in self.case.get("must_not", []) if re.search(pattern, written)], (
            written
        )
        sends = [call for call in self.calls() if call.method.startswith("send") and not call.failed]
        assert len(sends) <= self.case.get("most_sends", len(sends)), written

    async def take(self, step):
        if "mark" in step:
            self.marked = len(self.sandbox.calls)
        if "api" in step:
            self.change_api(**step["api"])
        if "kill" in step:
            self.kill()
            self.is_running = False
        if "start" in step:
            await self.start()
            self.is_running = True
        if "update" in step:
            self.deliver(step["update"])
        if "tap" in step:
            message = self.chat.find(button=step["tap"])
            label = next(label for label in message.labels if step["tap"] in label)
            self.sandbox.press(self.member(step["from"]), message, label)
        if "wait" in step:
            await self.handled()
            await asyncio.sleep(step["wait"] / self.sandbox.speed)
        if "until" in step and "seconds" in step:
            await self.handled()
            with suppress(TimeoutError):
                await self.until(step["until"], timeout=step["seconds"] / self.sandbox.speed)
        elif "until" in step:
            await self.until(step["until"])

    def deliver(self, update):
        """Sends the update as it is written, and keeps its message, which answers then quote whole."""
        [(kind, body)] = update.items()
        if body.get("date", 1) <= 0:
            body = body | {"date": int(time.time()) + body["date"]}
        if "message_id" in body:
            self.keep(body)
        self.sandbox.inject({kind: body})

    def keep(self, body):
        if "reply_to_message" in body:
            self.keep(body["reply_to_message"])
        self.chat.type, self.chat.title = body["chat"]["type"], body["chat"].get("title", "")
        self.chat.started, self.chat.is_direct_messages = True, "direct_messages_topic" in body
        topic = body.get("direct_messages_topic", {}).get("topic_id")
        if body.get("is_topic_message"):
            topic = body["message_thread_id"]
            self.chat.topics[str(topic)] = topic
        message = Message(
            id=body["message_id"],
            chat_id=self.chat.id,
            sender=self.member(body["from"]),
            content=Content(text=body.get("text", "")),
            topic=topic,
            thread=None if topic else body.get("message_thread_id"),
            extra=body,
        )
        self.chat.log.append(message)

    def member(self, user):
        person = self.sandbox.person_with(user["id"]) or self.sandbox.admit(
            Person(user["id"], *map(user.get, ("first_name", "language_code", "username", "last_name")))
        )
        self.sandbox.chats[self.chat.id] = self.chat  # A newcomer's private chat may have taken its place.
        if person not in self.chat.members:
            self.chat.members.append(person)
        return person

    def change_api(self, members=None, gone_threads=()):
        if members:
            self.sandbox.rewrite("getChatMember", lambda usual: members.get(str(usual["user"]["id"]), usual))
        for thread in gone_threads:
            del self.chat.topics[str(thread)]

    async def handled(self):
        """Waits until every update has been acted on, so that a slow machine doesn't shorten a wait."""

        async def is_done():
            return not self.sandbox.updates.feed.pending and not await self.redis.xlen(keys.INBOX)

        if self.is_running:
            await eventually(is_done, "the updates to be handled")

    async def until(self, pattern, **options):
        def has_come():
            return re.search(pattern, self.written(call for call in self.calls() if call.status == 200))

        await self.sandbox.until(has_come, what=f"a call that matches {pattern}", **options)

    def calls(self):
        recent = list(self.sandbox.calls)[self.marked :]
        return [
            call for call in recent if call.chat_id == self.chat.id or call.method == "answerCallbackQuery"
        ]

    def written(self, calls):
        shown = ({"method": call.method, **call.params, "reply_markup": None} for call in calls)
        return "\n".join(json.dumps(call, ensure_ascii=False) for call in shown)
