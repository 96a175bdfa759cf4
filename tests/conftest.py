"""Real parts for every test: a Redis, the sandbox on a port of its own, and the service between them."""

import secrets
from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession

from service.sandbox import Sandbox
from tests.harness import Service
from tests.servers import RedisCluster, RedisServer, serving_sandbox

SPEED = 10


def pytest_addoption(parser):
    parser.addoption(
        "--cluster", action="store_true", help="use a three-node Redis Cluster as the shared Redis"
    )


@pytest.fixture(autouse=True)
def own_state_folder(monkeypatch, tmp_path_factory):
    """Keeps what `oyako serve` notes about a bot out of the developer's home, and from other tests."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state" / secrets.token_hex(8)))


@pytest.fixture(scope="session")
def shared_redis(request, tmp_path_factory):
    """One for each test process. It keeps nothing on disk: tests of durability start their own."""
    kind = RedisCluster if request.config.getoption("cluster") else RedisServer
    with kind(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    for node in getattr(shared_redis, "primaries", [shared_redis]):
        node.client.flushall()
    return shared_redis.url


@pytest.fixture
def speed():
    """Divides the timers and the rate windows. Override it in a module, or parametrize it."""
    return SPEED


@pytest.fixture
async def sandbox(speed):
    """Alice (an admin), Ben, 小梅 and ハル in two groups. `sandbox.url` is its Bot API and its chat page."""
    async with serving_sandbox(Sandbox.furnished(speed=speed)) as furnished:
        yield furnished


@pytest.fixture
def options():
    """`Settings` for the service besides the usual ones, such as `webhook=True` or `public_url=None`."""
    return {}


@pytest.fixture
async def service(sandbox, redis_url, speed, options, caplog):
    """A whole worker in this process. The test fails if it logs an error."""
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(ClientSession())
        yield await Service.start(stack, sandbox, redis_url, http, speed=speed, **options)
    errors = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert not errors, [(error.getMessage(), error.exc_info) for error in errors]


@pytest.fixture
def group(sandbox):
    return next(chat for chat in sandbox.chats.values() if chat.title == "Friday Night")


@pytest.fixture
def forum(sandbox):
    return next(chat for chat in sandbox.chats.values() if chat.title == "Tea House")


@pytest.fixture
def alice(sandbox):
    return sandbox.people[0]


@pytest.fixture
def ben(sandbox):
    return sandbox.people[1]


@pytest.fixture
def mei(sandbox):
    return sandbox.people[2]


@pytest.fixture
def haru(sandbox):
    return sandbox.people[3]
