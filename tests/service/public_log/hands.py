"""Hands for the public log: real ones at a table, and made-up ones where only their number matters."""

import hashlib

from replays.public_log.entries import Entry, Kind
from service.pace import Pace
from service.public_log.log import PublicLog
from service.public_log.tree import Tree
from tests import commands

HOUR = 3_600_000


def made_up(number, at=0):
    """A hand's opening and its seal."""
    commitment = hashlib.sha256(b"%d" % number).digest()
    return [Entry(Kind.OPENED, at, commitment), Entry(Kind.SEALED, at, commitment, commitment[::-1])]


def many(numbers, at=0):
    return [entry for number in numbers for entry in made_up(number, at)]


def log_of(redis, *notes):
    return PublicLog(redis, Pace(), *notes)


async def entries_in(redis):
    return [Entry.decode(data) async for bundle in (await Tree.latest(redis)).bundles() for data in bundle]


async def play(floor, person, rounds=1):
    """Leaves the table open, and so its next round too. Returns the last round's id."""
    for _ in range(rounds):
        await floor.open("chinchiro", person)
        hand = (await floor.stored()).hand
        await floor.do(person, commands.BetAndRoll(10))
        while (await floor.stored()).hand == hand:
            await floor.wait()
    return hand


async def snapshot(redis, pattern="oyako:*"):
    """Returns a way to put these keys back as they are now."""
    saved = {key: await redis.dump(key) async for key in redis.scan_iter(pattern)}

    async def put_back():
        for key in [key async for key in redis.scan_iter(pattern) if key not in saved]:
            await redis.delete(key)
        for key, dump in saved.items():
            await redis.restore(key, 0, dump, replace=True)

    return put_back
