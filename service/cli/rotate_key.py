"""`oyako rotate-key`."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from redis.asyncio import Redis

from service.cli.backup_options import add_folder_option, backup_folder
from service.cli.operating import add_redis_options, stored_data
from service.operations.backups import tombstones
from service.pace import Pace
from service.records.keyring import Keyring


def configure(parser: ArgumentParser) -> None:
    add_redis_options(parser)
    add_folder_option(parser)


def run(arguments: Namespace) -> int:
    keyring = asyncio.run(_rotate(arguments))
    print(f"New key:     {keyring.public_keys[-1].key}")
    print(f"Retired key: {keyring.public_keys[-2].key}")
    print("Running workers take it up within seconds. Mini App sessions and the webhook's secret change too.")
    return 0


async def _rotate(arguments: Namespace) -> Keyring:
    async with stored_data(arguments) as redis:
        now = Pace(1).now()
        keyring = await Keyring.open(redis, now)
        await keyring.rotate(now)
        await note_keys(arguments, redis)
        return keyring


async def note_keys(arguments: Namespace, redis: Redis) -> None:
    """No worker may be running to do this, and the next thing to happen may be the loss of Redis."""
    known = await tombstones.in_redis(redis)
    for folder in filter(Path.is_dir, (arguments.data, backup_folder(arguments))):
        try:
            tombstones.save(folder, known)
        except OSError as error:
            print(f"oyako: can't note the retired key in {folder}: {error.strerror}", file=sys.stderr)
