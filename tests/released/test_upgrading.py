"""The operator's commands around the moment of an upgrade."""

import time

import msgspec
import pytest

from service.errors import SetupError
from service.ids import PARTITIONS
from service.operations import older_workers
from service.operations.backups import writing
from service.operations.move_bot import move
from service.operations.status import status
from service.rooms.room import Room
from service.sandbox import Sandbox
from service.server import listen, working
from service.settings import Settings
from service.store import keys, migrations
from service.store.connection import SCHEMA, connect
from service.store.owner import Owner
from service.store.private_redis import private_redis
from service.store.transaction import unpack
from service.tasks import Tasks, forever
from service.wiring import open_tables
from tests.released.release import oyako
from tests.released.release import unpack as unpack_folder


@pytest.fixture
async def url(tmp_path):
    unpack_folder(tmp_path / "data", 0)
    async with private_redis(tmp_path / "data") as started:
        yield started


@pytest.fixture
async def redis(url):
    async with connect(url) as connected:
        yield connected


async def test_nothing_is_upgraded_under_a_worker_of_the_release(url, redis, monkeypatch):
    monkeypatch.setattr(older_workers, "HEARTBEAT_SECONDS", 0.3)
    settings = Settings(Sandbox().token, telegram_api="http://127.0.0.1:9")

    async def beat():
        await redis.set(keys.ALIVE, time.time_ns() // 10**6)

    await beat()
    async with Tasks() as tasks:
        tasks.spawn(forever(beat, pause=0.01))
        with listen("127.0.0.1", 0) as listener, pytest.raises(SetupError, match="an older Oyako is serving"):
            async with working(settings, url, listener, identity=("oyako_bot", True)):
                pass
        with pytest.raises(SetupError, match="an older Oyako is serving"):
            await move(redis, Owner(1, "other_bot"), open_tables)
        assert "an older Oyako" in (await status(redis, 0, None)).checks["workers"].text
    assert await redis.mget(keys.SCHEMA, keys.MIGRATED, keys.OWNER) == [b"1", None, None]

    await beat()  # The last heartbeat of a worker that has just been stopped.
    assert not await older_workers.are_serving(redis)


async def test_a_backup_of_upgraded_data_shuts_the_release_out_where_it_is_restored(redis, tmp_path):
    await migrations.migrate(redis)
    await writing.backup(redis, tmp_path / "new.backup", 0)
    unpack_folder(tmp_path / "old", 0)
    async with private_redis(tmp_path / "old") as url, connect(url) as old:
        await old.delete(keys.ALIVE, keys.TELEGRAM_LEASE)
        assert await oyako("restore", "--replace", tmp_path / "new.backup", "--data", tmp_path / "old") == 0
        assert await old.get(keys.SCHEMA) == b"%d" % SCHEMA


async def test_a_backup_during_which_the_data_is_upgraded_keeps_its_settings(redis, tmp_path, monkeypatch):
    key = await anext(redis.scan_iter(keys.room("?" * 12)))
    room = msgspec.msgpack.decode(await redis.hget(key, "room"))
    room["settings"]["top_stake"] = 5
    await redis.hset(key, "room", msgspec.msgpack.encode(room))
    capture = writing._capture_partition

    async def upgrading_after_the_last(redis, partition, summary):
        captured = await capture(redis, partition, summary)
        if partition == PARTITIONS[-1]:
            await migrations.migrate(redis)
        return captured

    monkeypatch.setattr(writing, "_capture_partition", upgrading_after_the_last)
    await writing.backup(redis, tmp_path / "torn.backup", 0)
    assert await redis.exists(keys.MIGRATED)
    async with private_redis(tmp_path / "spare") as url, connect(url) as spare:
        assert await oyako("restore", tmp_path / "torn.backup", "--data", tmp_path / "spare") == 0
        assert unpack(await spare.hget(key, "room"), Room).settings.limits == {"top_stake": 5}
