"""`oyako revoke-key`."""

import asyncio
from argparse import ArgumentParser, Namespace

from replays.public_log.entries import Entry, Kind
from service.cli.backup_options import add_folder_option
from service.cli.operating import add_redis_options, stored_data
from service.cli.records.keys import spelled
from service.cli.rotate_key import note_keys
from service.errors import SetupError
from service.pace import Pace
from service.public_log.log import PublicLog
from service.records.keyring import Keyring
from service.store import workers

TAKE_UP_SECONDS = 10
"""By then every worker has a new key, and so has sealed its last hand with the old one."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "key", nargs="?", metavar="KEY", help="64 hex digits, from /keys.json; default: the current key"
    )
    add_redis_options(parser)
    add_folder_option(parser)


def run(arguments: Namespace) -> int:
    asyncio.run(_revoke(arguments))
    return 0


async def _revoke(arguments: Namespace) -> None:
    async with stored_data(arguments) as redis:
        pace = Pace()
        keyring = await Keyring.open(redis, pace.now())
        key = spelled(arguments.key) if arguments.key else keyring.signer.public_key
        if key not in await keyring.trusted():
            raise SetupError(f"{arguments.key!r} is not one of this server's keys, which /keys.json lists")
        if key == keyring.signer.public_key:
            await keyring.rotate(pace.now())
            print(f"New key: {keyring.signer.public_key}")
            print(f"If this is interrupted, finish it with: oyako revoke-key {key}", flush=True)
        if any(await workers.ask(redis)):
            await asyncio.sleep(TAKE_UP_SECONDS - max(0, pace.now() - keyring.public_keys[-1].since) / 1000)
        log, entry = PublicLog(redis, pace), Entry(Kind.REVOKED, pace.now(), bytes.fromhex(key))
        await log.take_queued()
        size = await keyring.revoke(key, (await log.tree()).head.size)
        await log.append([entry])
        await note_keys(arguments, redis)
    print(f"Revoked: {key}")
    print(f"It now vouches only for records whose seals are among the public log's first {size:,} entries.")
    print("Whoever checks with --key needs the new /keys.json.")
