"""`oyako restore`."""

import asyncio
import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from service.cli.operating import add_redis_options, any_redis
from service.errors import SetupError
from service.operations.backup_file import Backup
from service.operations.restore import restore
from service.settings import environment


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="made by `oyako backup`; - for standard input")
    add_redis_options(parser)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--replace", action="store_true", help="first delete the Oyako data in this Redis")
    choice.add_argument("--check", action="store_true", help="only check that the file is whole")


def run(arguments: Namespace) -> int:
    path: Path = arguments.file
    try:
        with _rereadable(path) as file:
            backup = Backup(file, str(path))
            made = f"{datetime.fromtimestamp(backup.header.at // 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"
            if arguments.check:
                print(f"{path} is a whole backup, made at {made}.")
                return 0
            cancelled = asyncio.run(_restore(arguments, backup))
    except OSError as error:
        raise SetupError(f"can't read {path}: {error.strerror}") from None
    print(f"Restored the backup of {made}. Running hands cancelled and refunded: {cancelled:,}.")
    return 0


@contextmanager
def _rereadable(path: Path) -> Iterator[BinaryIO]:
    """A pipe is kept in a file that has no name, because a backup is checked before it is used."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        if file.seekable():
            yield file
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                yield copy


async def _restore(arguments: Namespace, backup: Backup) -> int:
    async with any_redis(arguments) as redis:
        return await restore(redis, backup, replace=arguments.replace, has_web="PUBLIC_URL" in environment())
