from contextlib import AsyncExitStack

import pytest

from tests.harness import Service


@pytest.fixture
async def table(service, sandbox, group, alice, ben):
    """A dice table at which Alice and Ben have bet from the chat."""
    await service.set_timers(group, betting=6000, rolling=6000, idle=6000)
    message = await sandbox.ask(alice, group, "/chinchiro")
    for person in (alice, ben):
        await sandbox.tap(person, message, "10")
    return await service.table_id(group)


@pytest.fixture
async def second(service, sandbox, redis_url, speed):
    """Another worker."""
    async with AsyncExitStack() as stack:
        yield await Service.start(stack, sandbox, redis_url, service.http, speed=speed)
