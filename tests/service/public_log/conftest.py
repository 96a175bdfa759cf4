from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession

from service.cli.records import keys
from service.pace import Pace
from service.records import archive
from service.records.checking import Checker
from service.records.links import Links
from service.records.offload import Offload
from service.records.proofs import Proofs
from service.server import listen, serving
from service.settings import Settings
from service.web.application import application
from service.web.health import OBSTACLES
from tests.games import OPTIONS, REWARDS
from tests.harness import Site
from tests.service.public_log.hands import log_of


class House(Site):
    """The web server over a floor's data, with no bot, and a sequencer that runs only when told."""

    async def download(self, hand):
        link = (await archive.sealed(self.log.redis, hand)).link()
        return (await self.get(f"/r/{link}.jsonl?proof")).data

    async def verdict(self, record):
        _, answer = await self.post("/api/verify", data=record)
        return answer["conclusion"]["outcome"], answer["conclusion"]["signer"]


@pytest.fixture
async def house(floor, monkeypatch):

    async def in_this_process(_offload, work, *arguments):
        return work(*arguments)

    async def obstacles():
        return made.obstacles

    monkeypatch.setattr(Offload, "run", in_this_process)
    keys.published.cache_clear()
    floor.now = Pace().now()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        made = House(origin, None, await stack.enter_async_context(ClientSession()))
        made.log, made.obstacles = log_of(floor.redis), []
        links, offload = Links(origin, "oyako_bot", False), Offload()
        made.proofs = Proofs(made.log, floor.keyring)
        checker = Checker(floor.redis, floor.keyring, links, offload, made.proofs)
        parts = floor.table_store, floor.keyring, links, None, offload, checker, OPTIONS, REWARDS
        app = application(Settings("1:token"), *parts)
        app[OBSTACLES] = obstacles
        await stack.enter_async_context(serving(app, listener))
        yield made


@pytest.fixture
async def ann(floor, house):
    return await floor.person("Ann")


@pytest.fixture
def watch(oyako, house):
    return lambda *words: oyako("watch", house.origin, "--once", *words)
