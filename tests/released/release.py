"""What a release stored, unpacked for today's `oyako serve` to start on."""

import asyncio
import hashlib
import json
import re
import tarfile
import time
from dataclasses import dataclass
from pathlib import Path

from replays.texts import catalog
from replays.verify import verify
from service.cli import main
from service.texts import LANGUAGES
from tests.harness import Site
from tests.servers import WorkerProcess

STORED = Path(__file__).with_name("1f81f1d")
BACKUP = STORED / "oyako.backup"
FACTS = json.loads((STORED / "facts.json").read_text())
BUTTONS = [json.loads(line) for line in (STORED / "buttons.jsonl").read_text().splitlines()]

_EXPIRY = re.compile(rb"(\r\n(?:PXAT|PEXPIREAT\r\n\$\d+\r\n[^\r]+)\r\n\$13\r\n)(\d{13})")

_REFUSALS = [
    (key.removeprefix("refusal."), re.compile(re.sub(r"\\\{\w+\\\}", ".*", re.escape(template)), re.DOTALL))
    for language in LANGUAGES
    for key, template in catalog(language).items()
    if key.startswith("refusal.")
]


def unpack(folder, clock_offset):
    """Redis goes by the real clock, so its keys' expiry times are moved to match ours."""
    with tarfile.open(STORED / "folder.tar.xz") as packed:
        packed.extractall(folder, filter="data")
    (log,) = folder.glob("redis/appendonlydir/*.aof")
    moved, count = _EXPIRY.subn(
        lambda found: b"%s%d" % (found[1], int(found[2]) - clock_offset * 1000), log.read_bytes()
    )
    assert count
    log.write_bytes(moved)


def move_clock(seconds, replace=setattr):
    real_ns = time.time_ns
    replace(time, "time_ns", lambda: real_ns() + seconds * 10**9)
    replace(time, "time", lambda: real_ns() / 10**9 + seconds)


async def oyako(*words):
    return await asyncio.to_thread(main, [str(word) for word in words])


def refusal(text):
    """The reason, if this is the text of a refusal in any language."""
    return next((reason for reason, pattern in _REFUSALS if pattern.fullmatch(text)), None)


@dataclass
class Upgraded(Site):
    """Today's server on the release's data, among the people and messages of that time."""

    folder: Path
    worker: WorkerProcess

    def person(self, name):
        return next(person for person in self.sandbox.people if person.name == name)

    def chat(self, title):
        """A group, or a person's private chat by their name."""
        return next(chat for chat in self.sandbox.chats.values() if chat.title == title)

    async def press(self, name, button):
        message = next(each for each in self.chat(button["chat"]).log if each.id == button["message"])
        return await self.sandbox.tap(self.person(name), message, data=button["data"])

    async def tap(self, name, title, pattern):
        """Taps the newest of the release's buttons in that chat whose data matches. It mustn't be refused."""
        toast = await self.press(name, buttons(title, pattern)[-1])
        assert refusal(toast) is None, (pattern, toast)
        return toast

    async def shown(self, title, text="", **wanted):
        return await self.sandbox.until(lambda: self.chat(title).find(text, **wanted), what=repr(text))

    async def watch(self, name, title):
        """The table that was open in that group."""
        return await self.connect(self.person(name), FACTS["tables"][title], self.chat(title))

    async def api(self, path, token):
        response = await self.get(path, headers={"Authorization": f"Bearer {token}"})
        assert response.ok, response.data
        return json.loads(response.data)

    async def wallets(self, token):
        return {room["id"]: room["wallet"] for room in (await self.api("/api/home", token))["rooms"]}

    async def public_keys(self):
        return re.findall(r"\b[0-9a-f]{64}\b", (await self.get("/keys.json")).data.decode())

    async def finished(self, client, hand):
        """Waits for the hand to end, and returns its record's events, having verified them."""
        await client.until(lambda table: table["last"] and table["last"]["id"] == hand, patience=60)
        record = (await self.get(f"/r/{client.table['last']['link']}.jsonl")).data
        assert verify(record, await self.public_keys()).valid
        return [json.loads(line) for line in record.splitlines()]

    async def check_old_links(self):
        assert set(FACTS["public_keys"]) <= set(await self.public_keys())
        for link, digest in FACTS["records"].items():
            record = (await self.get(f"/r/{link}.jsonl")).data
            assert hashlib.sha256(record).hexdigest() == digest
            assert verify(record, FACTS["public_keys"]).valid
            assert b"Erased" not in record
            assert verify((await self.get(f"/r/{link}.jsonl?proof")).data).logged


def buttons(title, pattern):
    """Oldest first."""
    found = [each for each in BUTTONS if each["chat"] == title and re.search(pattern, each["data"])]
    assert found, f"the release drew no button like {pattern!r} in {title}"
    return found
