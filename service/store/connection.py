"""Connecting to Redis, and running the Lua scripts that are kept beside the code."""

import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from service.errors import SetupError
from service.store import keys

SCHEMA = 1
REDIS_TROUBLE = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.OutOfMemoryError,
    exceptions.ReadOnlyError,
)
"""Errors that say that Redis can't serve us now, not that we asked for something wrong."""

Argument = bytes | str | int | float
_MAX_CONNECTIONS = 64
_TIMEOUT_SECONDS = 5
"""Every blocking read must be shorter than this."""


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Redis]:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=_MAX_CONNECTIONS,
            timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            # A blind retry repeats a write whose reply was lost. Callers retry, with an idempotency key.
            retry=Retry(NoBackoff(), 0),
        )
    except ValueError:
        raise SetupError(
            "OYAKO_REDIS_URL must look like redis://host:6379/0, rediss://… or unix://…"
        ) from None
    async with Redis.from_pool(pool) as redis:
        await _check(redis, url)
        yield redis


async def _check(redis: Redis, url: str) -> None:
    parts = urlsplit(url)
    where = parts.netloc.rpartition("@")[2] or parts.path
    try:
        version = str((await redis.info("server"))["redis_version"])
        stored = await redis.get(keys.SCHEMA)
        if stored is None:
            await redis.set(keys.SCHEMA, SCHEMA, nx=True)
    except exceptions.AuthenticationError:
        raise SetupError(f"Redis at {where} refused the password in OYAKO_REDIS_URL") from None
    except (exceptions.RedisError, OSError) as error:
        raise SetupError(f"can't use Redis at {where}: {error}") from None
    if int(version.partition(".")[0]) < 7:
        raise SetupError(f"Redis at {where} is version {version}; Oyako needs 7.0 or later")
    if stored is not None and int(stored) > SCHEMA:
        raise SetupError(
            f"the data at {where} is from a newer Oyako (schema {int(stored)}); upgrade this one"
        )


class Script:
    def __init__(self, module_file: str, name: str) -> None:
        self._source = Path(module_file).with_name(name).read_text("utf-8")
        self._sha = hashlib.sha1(self._source.encode(), usedforsecurity=False).hexdigest()

    async def __call__(self, redis: Redis, keys: Sequence[str], *arguments: Argument) -> Any:
        try:
            return await redis.evalsha(self._sha, len(keys), *keys, *arguments)
        except exceptions.NoScriptError:
            return await redis.eval(self._source, len(keys), *keys, *arguments)


async def call(redis: Redis, *command: Argument) -> Any:
    """One command whose reply is bytes, or a list of them; redis-py's own methods are typed too loosely."""
    return await redis.execute_command(*command)  # type: ignore[no-untyped-call]
