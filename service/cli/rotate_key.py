"""`oyako rotate-key`."""

import asyncio
from argparse import ArgumentParser, Namespace

from service.cli.operating import add_redis_options, stored_data
from service.keyring import Keyring
from service.pace import Pace


def configure(parser: ArgumentParser) -> None:
    add_redis_options(parser)


def run(arguments: Namespace) -> int:
    keyring = asyncio.run(_rotate(arguments))
    print(f"New key:     {keyring.public_keys[-1].key}")
    print(f"Retired key: {keyring.public_keys[-2].key}")
    print("Running workers take up the new key within seconds. Make a backup now: older ones don't have it.")
    return 0


async def _rotate(arguments: Namespace) -> Keyring:
    async with stored_data(arguments) as redis:
        now = Pace(1).now()
        keyring = await Keyring.open(redis, now)
        await keyring.rotate(now)
        return keyring
