"""Seeded damage to backups and key files. OYAKO_FUZZ_SECONDS=60 goes on for that long, with new seeds."""

import gzip
import hashlib
import io
import itertools
import os
import random
import time
from contextlib import suppress

import msgspec
import pyrage
import pytest
from redis.exceptions import ResponseError

from service.errors import SetupError
from service.operations.backups import age
from service.operations.backups.file_format import SIGNATURE, Backup
from service.operations.backups.restore import refuse_unfinished, restore
from service.operations.backups.writing import backup
from service.store import keys
from service.store.connection import connect
from service.wiring import open_tables
from tests import commands
from tests.service.tables.floor import Floor

SECONDS = float(os.environ.get("OYAKO_FUZZ_SECONDS", 0))
ODD = (None, True, -1, 0, 2**63, 1.5, "", "oyako:", b"", b"\xff", b"nan", [], [[]], [[b""]], {}, {"x": [[1]]})
ODD += ("string", "hash", "list", "set", "zset", "stream", keys.KEYRING, keys.SCHEMA, keys.ALIVE)


def attempts(count):
    """A generator of random numbers for each, whose seed a failure shows."""
    start, first = time.monotonic(), time.time_ns() if SECONDS else 0
    for seed in itertools.count(first):
        if time.monotonic() > start + SECONDS and seed >= first + count:
            return
        print("seed", seed)
        yield random.Random(seed)


def spoil_bytes(data, dice):
    at, length = dice.randrange(len(data) + 1), dice.choice((1, 1, 2, 4, 64))
    noise = dice.choice((dice.randbytes(length), bytes(length), b"\xff" * length, b"\x91" * 3000, b""))
    return dice.choice((data[:at], data[:at] + noise + data[at:], data[:at] + noise + data[at + length :]))


def spoil_value(value, dice):
    """Somewhere inside it, and inside the documents that it holds."""
    if isinstance(value, list | dict) and value and dice.random() < 0.9:
        at = dice.choice(
            list(value) if isinstance(value, dict) else [*range(len(value)), -1, -2 % len(value)]
        )
        if dice.random() < 0.1:
            del value[at]
        else:
            value[at] = spoil_value(value[at], dice)
        return value
    if isinstance(value, bytes) and dice.random() < 0.9:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.msgpack.encode(spoil_value(msgspec.msgpack.decode(value), dice))
        return spoil_bytes(value, dice)
    return msgspec.msgpack.decode(msgspec.msgpack.encode(dice.choice(ODD)))


def frames_of(file):
    stream, frames = io.BytesIO(gzip.decompress(file)[len(SIGNATURE) :]), []
    while frame := stream.read(int.from_bytes(stream.read(4))):
        frames.append(frame)
    return frames


def with_right_checksum(frames):
    plain = SIGNATURE + b"".join(len(frame).to_bytes(4) + frame for frame in [*frames, b""])
    return gzip.compress(plain + hashlib.sha256(plain).digest(), 1)


def spoil_a_frame(frames, dice):
    frames, at = list(frames), dice.randrange(len(frames))
    value = msgspec.msgpack.encode(spoil_value(msgspec.msgpack.decode(frames[at]), dice))
    frames[at : at + 1] = dice.choice([[value]] * 5 + [[spoil_bytes(frames[at], dice)], [], [frames[at]] * 2])
    return with_right_checksum(frames)


def read(data, *identities):
    """The backup, or None if it is refused in one line."""
    try:
        return Backup(io.BytesIO(data), "it", identities)
    except SetupError as error:
        refusal = str(error)
    assert "\n" not in refusal
    return None


@pytest.fixture
async def whole(redis_url, tmp_path):
    async with connect(redis_url) as redis:
        floor = await Floor(redis).start()
        ann = await floor.person("Ann")
        await floor.open("chinchiro", ann)
        await floor.do(ann, commands.BetAndRoll(10))
        await floor.do(ann, commands.Bet(10))
        await floor.match(ann)
        await backup(redis, tmp_path / "whole", 0)
    return (tmp_path / "whole").read_bytes()


def test_a_changed_file_is_refused_or_reads_the_same(whole):
    identity = pyrage.x25519.Identity.generate()
    encrypted, plain = pyrage.encrypt(whole, [identity.to_public()]), gzip.decompress(whole)
    values, refused = list(read(whole).values()), 0
    for dice in attempts(100):
        zipped = gzip.compress(spoil_bytes(plain, dice), 1)
        for data in (spoil_bytes(whole, dice), spoil_bytes(encrypted, dice), zipped):
            if found := read(data, identity):
                assert list(found.values()) == values
            refused += not found
    assert refused > 250


async def test_what_passes_the_check_restores_to_the_end(whole, redis_url):
    """Data can be damaged before it is saved, and one bad document must not cost all the others."""
    frames, restored = frames_of(whole), 0
    async with connect(redis_url) as redis:
        for dice in attempts(40):
            if found := read(spoil_a_frame(frames, dice)):
                await redis.delete(keys.ALIVE)
                # Values that contradict each other, which Redis never held, are refused by Redis.
                with suppress(ResponseError):
                    await restore(redis, found, open_tables, replace=True)
                    await refuse_unfinished(redis)
                    restored += 1
    assert restored > 10


def test_a_changed_file_of_keys_is_read_or_refused_without_quoting_it(tmp_path):
    identity, file = pyrage.x25519.Identity.generate(), tmp_path / "key"
    texts = f"# public key: {identity.to_public()}\n{identity}\n", f"{identity.to_public()}\n"
    for dice in attempts(200):
        file.write_bytes(spoil_bytes(dice.choice(texts).encode(dice.choice(("utf-8", "utf-16"))), dice))
        for reader in (age.identities, lambda path: age.recipients([str(path)])):
            try:
                said = "" if reader(file) else "nothing was read"
            except SetupError as error:
                said = str(error)
            assert said == "" or str(file) in said
            assert str(identity)[20:30] not in said
