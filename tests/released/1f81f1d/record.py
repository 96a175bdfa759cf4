"""Has release 1f81f1d play in the sandbox, and keeps what it stored. ../README.md says how to run it.

Everything imported here is that release's, so this script doesn't follow later changes to the code.
"""

import asyncio
import hashlib
import json
import re
import sys
import tarfile
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import get_args
from unittest.mock import patch

from aiohttp import ClientSession

from service import archive, outbox
from service.cli import main
from service.ids import PARTITIONS
from service.sandbox import Sandbox
from service.server import listen, serving
from service.store import keys
from service.store.connection import connect
from service.store.private_redis import private_redis
from service.tables.commands import Command
from tests.harness import Service
from tests.servers import eventually

HERE = Path(__file__).parent
ORIGIN = "https://oyako.example"
FAST = 50
LONGEST_TIMERS = {"betting": 60, "rolling": 60, "idle": 3600, "lobby": 3600, "ready": 120, "turn": 120}
SENDING = ("service.bot.post_office.PostOffice.run", "service.operations.erasure.sweep")
READING = "service.bot.inbox.Inbox.run"


class Stage:
    def __init__(self, sandbox, redis_url, http):
        self.sandbox, self.redis_url, self.http = sandbox, redis_url, http
        names = {"Alice": "en", "Ben": "en", "小梅": "zh-hans", "ハル": "ja"}
        names |= dict.fromkeys(("Dan", "Barred", "Erased", "Erasing"), "en")
        cast = [sandbox.person(name, language) for name, language in names.items()]
        self.alice, self.ben, self.mei, self.haru, self.dan, self.barred, self.erased, self.erasing = cast
        titles = ("Betting", "Rolling", "Bank", "Finished", "Lobby", "Ready", "Playing", "Backlog")
        self.groups = {title: sandbox.group(title, cast, cast[:1]) for title in titles}
        for title in ("Quiet", "Settings"):
            self.groups[title] = sandbox.group(title, cast, cast[:1], topics=["Dice"])

    @asynccontextmanager
    async def worker(self, speed, *, stalled=(), public_url=ORIGIN):
        """A worker whose `stalled` parts never get to run, as if it were stopped just before they did."""
        async with AsyncExitStack() as stack:
            for part in stalled:
                stack.enter_context(patch(part, lambda *_: asyncio.Event().wait()))
            self.service = await Service.start(
                stack, self.sandbox, self.redis_url, self.http, speed=speed, public_url=public_url
            )
            yield

    async def set_timers(self, speed):
        """The longest that /settings offers, in real seconds at this speed."""
        for group in self.groups.values():
            await self.service.set_timers(group, **{name: n * speed for name, n in LONGEST_TIMERS.items()})

    async def shown(self, chat, text="", button=None, after=None):
        return await self.sandbox.until(lambda: chat.find(text, button=button, after=after), 60)

    async def tap(self, person, chat, label):
        await self.sandbox.tap(person, await self.shown(chat, button=label), label)

    async def type(self, person, chat, text, **where):
        """Returns once the bot has acted on it."""
        self.sandbox.say(person, chat, text, **where)
        await self.drained()

    async def drained(self, *, sent=False):
        async def is_done():
            redis = self.service.parlour.redis
            if self.sandbox.updates.feed.pending or await redis.xlen(keys.INBOX):
                return False
            return not (sent and await pending_jobs(redis))

        await eventually(is_done)

    async def round(self, chat, *players, **where):
        for player in players:
            await self.type(player, chat, "/bet 100", **where)
        await self.type(self.alice, chat, "/deal", **where)
        for player in players:
            await self.type(player, chat, "/roll", **where)

    async def match(self, chat, host, *guests, hands):
        """Up to the first hand's getting ready."""
        lobby = await self.sandbox.ask(host, chat, "/mahjong")
        await self.sandbox.tap(host, lobby, f"{hands} hand")
        for guest in guests:
            await self.sandbox.tap(guest, lobby, "Sit down")
        await self.sandbox.tap(host, lobby, "Start with computers")

    async def play_hand(self, chat, person):
        client = await self.service.connect(person, await self.service.table_id(chat), chat)
        hand = client.table["hand"]["id"]

        def is_over(table):
            return table["hand"] is None or table["hand"]["id"] != hand or table["hand"]["link"]

        await client.send("ready")
        while True:
            await client.until(lambda table: is_over(table) or table["hand"]["view"]["moves"])
            if is_over(client.table):
                return await client.socket.close()
            await client.send("move", move=client.table["hand"]["view"]["moves"][0])


async def play_earlier_hands(stage):
    sandbox, groups, alice, ben = stage.sandbox, stage.groups, stage.alice, stage.ben
    for person in sandbox.people:
        await sandbox.ask(person, sandbox.private(person), "/start")

    betting = groups["Betting"]
    await sandbox.tap(alice, await sandbox.ask(alice, betting, "/event Winter Cup"), "🎲1 d")
    await stage.type(alice, betting, "/chinchiro")
    await stage.type(ben, betting, "/seed lucky cat")
    await stage.round(betting, alice, ben, stage.mei, stage.barred, stage.erased)
    await stage.service.parlour.keyring.rotate(stage.service.parlour.pace.now())
    await stage.round(betting, alice, ben, stage.haru)
    await stage.type(ben, betting, "/daily")
    await stage.type(alice, betting, "/bar Barred")
    page = await stage.shown(betting, "Barred", button="Back")
    await sandbox.tap(alice, page, page.labels[0])
    await confirm_erasure(stage, stage.erased)
    await stage.shown(sandbox.private(stage.erased), "have been erased")

    for command in ("/settings quiet on", "/chinchiro"):
        await stage.type(alice, groups["Quiet"], command, topic="Dice")
    for _ in range(3):
        await stage.round(groups["Quiet"], alice, ben, topic="Dice")
        await stage.drained(sent=True)

    for command in ("/settings chinchiro traditional", "/chinchiro"):
        await stage.type(alice, groups["Bank"], command)
    await stage.type(alice, groups["Backlog"], "/chinchiro")
    await stage.round(groups["Backlog"], alice, stage.erasing)

    for title, hands in (("Finished", 1), ("Ready", 4)):
        await stage.match(groups[title], ben, hands=hands)
        await stage.play_hand(groups[title], ben)


async def confirm_erasure(stage, person):
    warning = await stage.sandbox.ask(person, stage.sandbox.private(person), "/privacy erase")
    await stage.sandbox.tap(person, warning, warning.labels[0])


async def draw_every_menu(stage):
    """Opens each page that has buttons, and changes nothing."""
    sandbox, alice, group = stage.sandbox, stage.alice, stage.groups["Settings"]
    for chat in (stage.groups["Betting"], sandbox.private(alice)):
        for command in ("start", "help", "rules", "language", "wallet", "history", "tasks", "top", "privacy"):
            await sandbox.ask(alice, chat, f"/{command}")
    await sandbox.ask(alice, stage.groups["Betting"], "/top season")
    await sandbox.ask(alice, sandbox.private(alice), "/privacy erase")
    await stage.type(alice, stage.groups["Betting"], "/wallet", anonymous=True)
    await stage.type(stage.ben, group, "/wallet")

    def turns_a_page(data):
        return re.fullmatch(r"/settings \S+|/event|/league (home|(season|end) \d+)|/bars (page 0|\S+)", data)

    for chat, first in ((group, "/settings"), (stage.groups["Betting"], "/event")):
        await stage.type(alice, chat, first, **({"topic": "Dice"} if chat.forum else {}))
        await stage.drained(sent=True)
        opened = set()
        while pages := {
            button.callback_data: message
            for message, button in buttons_drawn(chat)
            if turns_a_page(data := button.callback_data or "")
            and data not in opened
            and (chat is group or not data.startswith("/settings"))
        }:
            data, message = pages.popitem()
            opened.add(data)
            await sandbox.tap(alice, message, data=data)
            await stage.drained(sent=True)


async def start_running_hands(stage):
    sandbox, groups, alice, ben, mei = stage.sandbox, stage.groups, stage.alice, stage.ben, stage.mei

    async def betting():
        await stage.type(alice, groups["Betting"], "/bet 100")
        await stage.type(ben, groups["Betting"], "/bet 50")
        await stage.type(ben, groups["Betting"], "/seed 招き猫")

    async def rolling():
        await stage.type(alice, groups["Rolling"], "/chinchiro")
        for person in (alice, ben, mei):
            await stage.type(person, groups["Rolling"], "/bet 100")
        await stage.type(alice, groups["Rolling"], "/deal")
        await stage.type(alice, groups["Rolling"], "/roll")

    async def bank():
        await stage.tap(ben, groups["Bank"], "Take bank")
        await stage.type(alice, groups["Bank"], "/bet 100")

    async def private_room():
        await sandbox.ask(alice, sandbox.private(alice), "/mahjong")
        table = await sandbox.ask(alice, sandbox.private(alice), "/chinchiro")
        invitation = re.search(r"start%3D(\w+)", table.button("Invite").url)[1]
        await sandbox.tap(mei, await sandbox.ask(mei, sandbox.private(mei), f"/start {invitation}"), "100")

    async def lobby():
        await sandbox.tap(ben, await sandbox.ask(alice, groups["Lobby"], "/mahjong"), "Sit down")

    async def playing():
        group, dan, chat = groups["Playing"], stage.dan, sandbox.private(stage.dan)
        await stage.match(group, dan, stage.haru, hands=1)
        await stage.tap(dan, group, "Ready")
        away = await stage.service.connect(stage.haru, await stage.service.table_id(group), group)
        await away.send("auto", on=True)
        await away.socket.close()
        client = await stage.service.connect(dan, await stage.service.table_id(group), group)
        for turns_left in (2, 1, 0):
            while (move := (await client.until(offered))[-1])["type"] == "pass":
                await client.send("move", move=move)
            if turns_left:
                await client.send(
                    "move", move=next(m for m in offered(client.table) if m["type"] == "discard")
                )
        await stage.shown(chat, button="Play here")
        await client.socket.close()
        turn = await stage.shown(chat, "Your turn")
        lift = next(button for button in turn.buttons if ":lift:" in (button.callback_data or ""))
        await sandbox.tap(dan, turn, data=lift.callback_data)

    def offered(table):
        return table["hand"]["view"]["moves"]

    await playing()
    await asyncio.gather(betting(), rolling(), bank(), private_room(), lobby())


async def leave_jobs(stage):
    backlog, alice = stage.groups["Backlog"], stage.alice
    async with stage.worker(1, stalled=SENDING, public_url=None):  # With no address, records go as files.
        await stage.round(backlog, alice, stage.ben)
    async with stage.worker(1, stalled=SENDING):
        await stage.type(alice, backlog, "/settings timers")
        await stage.type(alice, backlog, "/language")
        await stage.type(stage.dan, stage.sandbox.private(stage.dan), "/help")
        warning = stage.sandbox.private(stage.erasing).find(button="")
        await stage.sandbox.tap(stage.erasing, warning, warning.labels[0])


async def leave_updates(stage):
    sandbox, backlog = stage.sandbox, stage.groups["Backlog"]
    async with stage.worker(1, stalled=(*SENDING, READING)):
        sandbox.say(stage.dan, backlog, "/daily")
        sandbox.say(stage.haru, backlog, "/bet 100")
        sandbox.press(stage.barred, sandbox.private(stage.barred).find(button="Language"), "Language")
        await sandbox.until(lambda: not sandbox.updates.feed.pending)


async def observe(stage):
    """What the release shows of its data, for later ones to be compared with."""
    service, redis = stage.service, stage.service.parlour.redis
    records, tables, people = {}, {}, {}
    for title, group in stage.groups.items():
        for listed in (await service.room(group)).tables:
            tables[title] = listed.id
        if title == "Backlog":
            continue  # Its pending erasure is going to change the records.
        for table in await redis.lrange(keys.room_tables(await service.room_id(group)), 0, -1):
            for hand in await redis.lrange(keys.table_hands(table.decode()), 0, -1):
                dossier = await archive.sealed(redis, hand.decode())
                for link in (dossier.link(), dossier.link(named=False)):
                    response = await service.get(f"/r/{link}.jsonl")
                    assert response.ok
                    records[link] = hashlib.sha256(response.data).hexdigest()
    for listed in (await service.room(stage.sandbox.private(stage.alice))).tables:
        tables[f"Private {listed.game}"] = listed.id
    for person in (stage.alice, stage.ben, stage.mei):
        token = await service.sign_in(person)
        home = await service.get("/api/home", headers={"Authorization": f"Bearer {token}"})
        wallets = {room["id"]: room["wallet"] for room in json.loads(home.data)["rooms"]}
        people[person.name] = {"session": token, "wallets": wallets}
    public_keys = await service.parlour.keyring.trusted()
    return {"tables": tables, "people": people, "public_keys": public_keys, "records": records}


async def pending_jobs(redis):
    return [pending.job for partition in PARTITIONS for pending in await outbox.pending(redis, partition)]


def buttons_drawn(chat):
    """Oldest first, with those that an edit has since replaced."""
    for message in chat.log:
        for content in (*message.history, message.content):
            yield from ((message, button) for row in content.keyboard for button in row)


def write_buttons(sandbox):
    """Each one once for a chat, where it was last drawn."""
    lines = {}
    for chat in sandbox.chats.values():
        for message, button in buttons_drawn(chat):
            data = button.callback_data or button.url or button.web_app.url
            lines.pop((chat.id, data), None)
            line = {"chat": chat.title, "message": message.id, "label": button.text, "data": data}
            lines[chat.id, data] = json.dumps(line, ensure_ascii=False) + "\n"
    tags = {data.split(":")[4] for _, data in lines if data.startswith("t:")}
    assert {kind.__struct_config__.tag for kind in get_args(Command)} - tags == {"entropy", "move"}, tags
    (HERE / "buttons.jsonl").write_text("".join(lines.values()))


def write_folder(folder):
    def anonymous(member):
        return member.replace(uid=0, gid=0, uname="", gname="", deep=False)

    base = next(folder.glob("redis/appendonlydir/*.rdb"))
    assert base.read_bytes().startswith(b"REDIS0010"), "use Redis 7.0, whose files every later one reads"
    with tarfile.open(HERE / "folder.tar.xz", "w:xz") as packed:
        for name in ("redis/appendonlydir", "sandbox.json"):
            packed.add(folder / name, name, filter=anonymous)


async def record(folder):
    sandbox = Sandbox(folder / "sandbox.json", origin=ORIGIN, speed=FAST)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        sandbox.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        await stack.enter_async_context(serving(sandbox.app, listener))
        url = await stack.enter_async_context(private_redis(folder))
        stage = Stage(sandbox, url, await stack.enter_async_context(ClientSession()))
        async with stage.worker(FAST):
            await stage.set_timers(FAST)
            await play_earlier_hands(stage)
            await draw_every_menu(stage)
            await sandbox.ask(stage.erasing, sandbox.private(stage.erasing), "/privacy erase")
            await stage.set_timers(1)
        async with stage.worker(1):
            await start_running_hands(stage)
            await stage.drained(sent=True)
        await leave_jobs(stage)
        await leave_updates(stage)
        async with stage.worker(1, stalled=(*SENDING, READING)):
            facts = await observe(stage)
        async with connect(url) as redis:
            assert {type(job) for job in await pending_jobs(redis)} == set(get_args(outbox.Job))
            assert await redis.xlen(keys.INBOX) == 3
    write_buttons(sandbox)
    return facts | {"stopped_at": round(time.time())}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        facts = asyncio.run(record(Path(temporary)))
        write_folder(Path(temporary))
        (HERE / "facts.json").write_text(json.dumps(facts, ensure_ascii=False, indent=2) + "\n")
        sys.exit(
            main(["backup", str(HERE / "oyako.backup"), "--data", temporary])
            or main(["audit", "--data", temporary])
        )
