"""Commands that share one write to Redis."""

import asyncio
import random
from fnmatch import fnmatchcase

import pytest
from redis import exceptions

from service.store import keys
from service.store.connection import call, connect
from tests.faults.proxy import FlakyProxy
from tests.servers import RedisServer


@pytest.fixture
async def auto_pipeline(tmp_path):
    with RedisServer(tmp_path) as server:
        async with connect(server.url) as redis:
            yield redis.auto_pipeline


async def test_each_command_gets_its_own_reply_or_error(auto_pipeline):
    commands = [("INCRBY", "a", 5), ("LPUSH", "a", "x"), ("INCRBY", "b", 7)]
    first, second, third = await asyncio.gather(
        *(auto_pipeline.send(c) for c in commands), return_exceptions=True
    )
    assert (first, type(second), third) == (5, exceptions.ResponseError, 7)


async def test_a_caller_that_gives_up_leaves_the_others_their_replies(auto_pipeline):
    calls = [auto_pipeline.send(("INCRBY", f"key {amount}", amount)) for amount in (1, 2, 3)]
    calls[0].cancel()
    assert await asyncio.gather(*calls[1:]) == [2, 3]


async def test_closing_leaves_no_task_behind_for_a_command_on_its_way(redis_url):
    before = asyncio.all_tasks()
    async with connect(redis_url) as redis:
        asking = asyncio.create_task(call(redis, "GET", "a"))
        await asyncio.sleep(0)
        asking.cancel()
    assert asyncio.all_tasks() == before


async def test_lost_replies_fail_their_commands_which_are_not_sent_again(tmp_path):
    with RedisServer(tmp_path) as server:
        async with FlakyProxy(server.port, random.Random(1)) as proxy, connect(proxy.url) as redis:
            auto_pipeline, proxy.drop_rate = redis.auto_pipeline, 1
            lost = await asyncio.gather(
                *(auto_pipeline.send(("INCR", "a")) for _ in range(3)), return_exceptions=True
            )
            assert [type(error) for error in lost] == [exceptions.ConnectionError] * 3
            proxy.drop_rate = 0
            assert await auto_pipeline.send(("INCR", "a")) == 4


@pytest.mark.parametrize(("other", "times"), [("ab12", 0), ("ab13", 1), ("bb12", 1), ("a000", 1)])
def test_a_worker_hears_each_other_worker_once_and_never_itself(other, times):
    patterns = [pattern.replace("[^", "[!") for pattern in keys.changes_by_others("ab12")]
    assert sum(fnmatchcase(keys.changes(other), pattern) for pattern in patterns) == times
