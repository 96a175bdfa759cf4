import pytest

from service.store.connection import connect
from tests.service.games.memory import MemoryFloor
from tests.service.tables.floor import Floor


@pytest.fixture
async def floor(request):
    """In memory, unless the test has the mark `redis`."""
    if request.node.get_closest_marker("redis") is None:
        yield MemoryFloor()
        return
    async with connect(request.getfixturevalue("redis_url")) as redis:
        yield await Floor(redis).start()
