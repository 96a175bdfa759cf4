"""`oyako status`."""

import asyncio
from argparse import ArgumentParser, Namespace

import msgspec

from service.cli.operating import add_redis_options, any_redis, has_redis
from service.errors import SetupError
from service.operations.status import Status, status
from service.pace import Pace
from service.store import disk

_LEVELS = {True: "ok", False: "problem", None: "unknown"}


def configure(parser: ArgumentParser) -> None:
    add_redis_options(parser)
    parser.add_argument("--json", action="store_true", help="print the status as JSON")


def run(arguments: Namespace) -> int:
    found = asyncio.run(_status(arguments))
    if arguments.json:
        print(msgspec.json.encode(found).decode())
    else:
        for subject, check in found.checks.items():
            print(f"{_LEVELS[check.ok]:8} {subject.capitalize():9} {check.text}")
    return 0 if found.ok else 1


async def _status(arguments: Namespace) -> Status:
    if not has_redis(arguments):
        problem = f"{arguments.data} holds no Oyako data; name it with --data or --redis-url"
        return Status.without_redis(problem, None)
    space = None if arguments.redis_url else disk.space(arguments.data.absolute())
    try:
        async with any_redis(arguments) as redis:
            return await status(redis, Pace().now(), space)
    except SetupError as error:
        return Status.without_redis(str(error), space)
