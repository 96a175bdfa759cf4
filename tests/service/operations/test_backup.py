"""Backups, and what restoring one does and refuses."""

import asyncio
import gzip
import re
import stat
import subprocess
import sys
from contextlib import AsyncExitStack
from functools import partial
from unittest.mock import ANY

import pytest
from aiohttp import ClientSession
from redis.exceptions import ResponseError

from replays.verify import verify
from service.errors import SetupError
from service.history import feeding, pages
from service.operations.backups import file_format
from service.operations.backups import writing as backing_up
from service.operations.backups.file_format import Backup, Header
from service.operations.backups.restore import refuse_unfinished, restore
from service.operations.backups.writing import backup
from service.records.keyring import StoredKeys
from service.rooms import people
from service.rooms.index_job import Index
from service.store import keys
from service.store.answer import done
from service.store.connection import SCHEMA
from service.store.job_queue import pending
from service.store.transaction import pack, unpack
from service.tables.commands import Request
from service.wiring import open_tables
from tests import commands
from tests.games import audit
from tests.harness import JOBS, Service, balanced_books
from tests.service.operations.playing import everything, play_round


@pytest.fixture
def file(tmp_path):
    return tmp_path / "oyako.backup"


@pytest.fixture
async def saved(floor, file):
    await play_rounds(floor, 2)
    await backup(floor.redis, file, 0)
    return file


async def play_rounds(floor, count):
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    for _ in range(count):
        await floor.send(ann, commands.BetAndRoll(10))
        floor.now += 1  # A history is in order of time.
    return ann


async def read_into(redis, file, **options):
    with file.open("rb") as opened:
        return await restore(redis, Backup(opened, file.name), open_tables, **options)


async def test_everything_comes_back_key_for_key(floor, spare, file):
    ann = await play_rounds(floor, 3)
    await floor.do(ann, commands.Close())
    await floor.match(ann)
    await floor.play_hand(ann)
    await floor.keyring.rotate(floor.now)

    def extend(transaction):
        transaction.write("ZADD", keys.of_room(floor.room, "ranks"), -1.5, "a", 2**53, b"\xff")
        transaction.write("SADD", keys.of_room(floor.room, "badges"), *range(1200))
        transaction.write("XADD", keys.of_room(floor.room, "news"), "*", "a", "1", "b", "")
        transaction.write("SET", keys.of_room(floor.room, "week"), "52", "EX", 500)
        transaction.write("HSET", keys.room(floor.room), "new field", "x")
        return done()

    await floor.store.transact(floor.room, extend)
    for job in await pending(floor.redis, floor.room[0], JOBS):
        if isinstance(job.job, Index):
            await feeding.feed(floor.redis, job.job)

    await backup(floor.redis, file, 0)
    assert await read_into(spare, file) == (0, 0, ANY, False, [], None)

    def lasting(stored):
        apart = (":primary", ":alive", ":public-log:")  # The public log gains an entry for the restore.
        return {key: value for key, value in stored.items() if not any(part in key for part in apart)}

    before = lasting(await everything(floor.redis))
    assert {keys.KEYRING, keys.history(ann.id), keys.outbox(floor.room)} <= before.keys()
    after = lasting(await everything(spare))
    listed = unpack(after.pop(keys.KEYRING), StoredKeys).public_keys
    assert listed[:-1] == unpack(before.pop(keys.KEYRING), StoredKeys).public_keys
    assert after == before
    assert 0 < await spare.ttl(keys.of_room(floor.room, "week")) <= 500
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_a_room_that_moves_between_any_two_reads_is_saved_at_one_instant(
    floor, spare, file, monkeypatch
):
    ann = await play_rounds(floor, 2)
    moves, busy = 0, asyncio.Lock()

    async def move_first(send, *command, **options):
        nonlocal moves
        if not busy.locked() and floor.room[0] in str(command).partition("{")[2][:1]:
            async with busy:
                moves += 1
                await floor.open("chinchiro", ann)
                newcomer = moves % 7 == 0 and await floor.person(f"Guest {moves}")
                await floor.send(
                    newcomer or ann, commands.Bet(5 + moves) if moves % 3 else commands.BetAndRoll(5)
                )
                if moves % 4 == 0:
                    await floor.wait()
        return await send(*command, **options)

    monkeypatch.setattr(floor.redis, "execute_command", partial(move_first, floor.redis.execute_command))
    if auto_pipeline := getattr(floor.redis, "auto_pipeline", None):
        monkeypatch.setattr(auto_pipeline, "send", partial(move_first, auto_pipeline.send))
    assert (await audit(floor.redis)).differences == []
    await backup(floor.redis, file, 0)
    monkeypatch.undo()

    await read_into(spare, file)
    report = await audit(spare)
    assert report.differences == []
    assert moves > 15
    assert 2 < report.records <= (await audit(floor.redis)).records + 1


async def test_what_begins_during_a_backup_is_saved_whole_or_not_at_all(floor, spare, file, monkeypatch):
    ann = await floor.person("Ann")
    await floor.match(ann)
    await floor.play_hand(ann)
    capture, pages = backing_up.capture, backing_up.pages

    def add_key(transaction):
        transaction.write("SET", keys.of_room(floor.room, "late"), "1")
        return done()

    async def capture_after_a_new_key(*arguments):
        await floor.store.transact(floor.room, add_key)
        return await capture(*arguments)

    async def pages_after_a_rematch(*arguments):
        await floor.do(ann, commands.Rematch())
        monkeypatch.undo()
        async for page in pages(*arguments):
            yield page

    monkeypatch.setattr(backing_up, "capture", capture_after_a_new_key)
    monkeypatch.setattr(backing_up, "pages", pages_after_a_rematch)
    await backup(floor.redis, file, 0)
    await read_into(spare, file)
    assert await spare.get(keys.of_room(floor.room, "late")) == b"1"
    lost, again = (await floor.stored()).match.rematch, Request(ann, commands.Rematch(), is_present=True)
    answer = await (await open_tables(spare)).submit(floor.table, again)
    assert answer.accepted().details["table"] != lost


async def test_a_restored_service_refunds_the_running_hand_and_plays_on(
    oyako, sandbox, redis_url, spare_url, spare, speed, file, group, alice
):
    async with ClientSession() as http:
        async with AsyncExitStack() as stack:
            service = await Service.start(stack, sandbox, redis_url, http, speed=speed)
            path = "/r/" + (await play_round(service, sandbox, group, alice)).partition("/r/")[2] + ".jsonl"
            old = await sandbox.until(lambda: group.find("round 2"))
            await sandbox.tap(alice, old, "100")
            commitment = re.search("[0-9a-f]{64}", old.text)[0]
            session = await service.sign_in(alice)
            record, before = (await service.get(path)).data, await service.member(alice, group)
            assert (await oyako("backup", file, "--redis-url", redis_url))[0] == 0
            status, said = await oyako("restore", file, "--replace", "--redis-url", redis_url)
            assert (status, "a worker is serving" in said) == (2, True)

        status, said = await oyako("restore", file, "--redis-url", spare_url)
        assert (status, "cancelled and refunded: 1" in said) == (0, True)
        async with AsyncExitStack() as stack:
            service = await Service.start(stack, sandbox, spare_url, http, speed=speed)
            after = (await balanced_books(spare, await service.room_id(group)))["Alice"]
            assert (before.held, after.held, after.chips) == (500, 0, before.chips)
            again = (await service.get(path)).data
            assert again.splitlines()[:-1] == record.splitlines()[:-1]
            assert verify(again).logged.index == verify(record).logged.index
            assert (
                await service.get("/api/home", headers={"Authorization": f"Bearer {session}"})
            ).status == 401
            await sandbox.until(lambda: group.find("Hand 2 is cancelled"))
            await sandbox.until(lambda: commitment not in group.find("round 2").text)
            await sandbox.tap(alice, group.find("round 2"), "100")
            assert (await service.member(alice, group)).held == 500
            assert len(await pages.recent(spare, (await people.find_user(spare, alice.id)).id, 9)) == 1
            assert (await audit(spare)).differences == []


async def test_only_replace_overwrites_and_it_spares_other_programs_keys(saved, spare):
    await spare.mset({"theirs": "1", keys.chat(5): "old"})
    with pytest.raises(SetupError, match="not empty"):
        await read_into(spare, saved)
    assert await spare.dbsize() == 3
    await read_into(spare, saved, replace=True)
    assert await spare.mget("theirs", keys.chat(5)) == [b"1", None]


def with_header(header):
    return gzip.compress(file_format.SIGNATURE + len(header).to_bytes(4) + header)


SPOILED = {
    "cut short": (lambda data: data[:-20], "damaged or cut short"),
    "cut and zipped again": (lambda data: gzip.compress(gzip.decompress(data)[:-36]), "damaged or cut short"),
    "edited": (lambda data: gzip.compress(gzip.decompress(data).replace(b"Ann", b"Bob")), "damaged or cut"),
    "doubled": (lambda data: data * 2, "damaged"),
    "nested": (lambda data: with_header(b"\x81\xa1x" + b"\x91" * 4000 + b"\x01"), "not an Oyako backup"),
    "nested deeper": (lambda data: with_header(b"\x81\xa1x" + b"\x91" * 10**6), "not an Oyako backup"),
    "dated past 9999": (lambda data: with_header(pack(Header(1, 1, 2**62))), "not an Oyako backup"),
    "empty": (lambda data: b"", "not an Oyako backup"),
    "something else": (lambda data: b"REDIS0011" * 9, "not an Oyako backup"),
}


@pytest.mark.parametrize("how", SPOILED)
async def test_a_spoiled_file_is_refused_before_anything_is_deleted(oyako, saved, floor, redis_url, how):
    spoil, message = SPOILED[how]
    saved.write_bytes(spoil(saved.read_bytes()))
    before = await everything(floor.redis)
    status, said = await oyako("restore", saved, "--replace", "--redis-url", redis_url)
    assert (status, message in said, said.count("\n")) == (2, True, 1)
    assert await everything(floor.redis) == before


async def test_a_newer_schema_is_refused(oyako, file):
    file.write_bytes(with_header(pack(Header(file_format.FORMAT, SCHEMA + 1, 0))))
    status, said = await oyako("restore", file)
    assert (status, "newer Oyako" in said) == (2, True)


async def test_an_interrupted_restore_is_not_taken_for_whole(oyako, saved, spare, spare_url, sandbox):
    await spare.config_set("maxmemory", 1)
    assert (await oyako("restore", saved, "--redis-url", spare_url))[0] == 2
    await spare.config_set("maxmemory", 0)
    await spare.execute_command("ACL", "SETUSER", "default", "-rpush")
    assert (await oyako("restore", saved, "--redis-url", spare_url))[0] == 2
    await spare.execute_command("ACL", "SETUSER", "default", "+rpush")
    for command in ("audit", "backup", "rotate-key"):
        status, said = await oyako(command, "--redis-url", spare_url)
        assert (status, "hasn't finished" in said) == (2, True)
    with pytest.raises(SetupError, match="hasn't finished"):
        async with AsyncExitStack() as stack:
            await Service.start(stack, sandbox, spare_url, None)

    assert (await oyako("restore", saved, "--replace", "--redis-url", spare_url))[0] == 0
    await refuse_unfinished(spare)
    assert (await audit(spare)).differences == []


async def test_one_damaged_table_does_not_cost_the_rest(oyako, floor, spare, spare_url, file):
    ann = await play_rounds(floor, 1)
    damaged = floor.table
    await floor.match(ann)
    await floor.redis.set(keys.table(damaged), "spoilt")
    await backup(floor.redis, file, 0)
    status, said = await oyako("restore", file, "--redis-url", spare_url)
    assert (status, f"held up table {damaged}" in said, "refunded: 1" in said) == (1, True, True)
    assert (await balanced_books(spare, floor.room))["Ann"].chips == (await floor.books())["Ann"].chips
    await refuse_unfinished(spare)


async def test_a_failed_backup_leaves_the_last_one_as_it_was(saved, floor):
    before = saved.read_bytes()
    await floor.redis.set(keys.room_tables(floor.room), "not a list")
    with pytest.raises(ResponseError):
        await backup(floor.redis, saved, 0)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_backup_can_come_down_a_pipe(saved):
    command = [sys.executable, "-m", "service", "restore", "--check", "-"]
    checked = subprocess.run(command, input=saved.read_bytes(), capture_output=True, check=True)
    assert b"is a whole backup" in checked.stdout
