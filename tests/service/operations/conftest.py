import pytest

from service.store.connection import connect
from service.store.private_redis import private_redis


@pytest.fixture
async def spare_url(tmp_path):
    """A second Redis, which is empty and syncs every write."""
    async with private_redis(tmp_path / "spare") as url:
        yield url


@pytest.fixture
async def spare(spare_url):
    async with connect(spare_url) as redis:
        yield redis
