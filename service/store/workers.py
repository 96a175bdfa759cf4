"""The workers that use one Redis, each known by a channel that it listens on.

Nothing is stored, so this works while Redis is read-only, and a dead worker leaves nothing behind. A full
Redis keeps the listeners that it has, but recent versions take no new ones.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis, RedisCluster

from service.store import keys
from service.store.connection import address_of

_SILENCE_SECONDS = 2
_PATIENCE_SECONDS = 3


class Peers:
    """What one worker knows of the others, and its answers to `oyako status`."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.channel = keys.worker(_database(redis), f"{time.time_ns()}-{secrets.token_hex(4)}")
        self.has_company = False
        self.is_oldest = False
        """As of the last `refresh`. The oldest worker does what only one should, when no lease can be had."""

    async def refresh(self) -> None:
        if self.channel in (channels := await _channels(self._redis)):
            self.has_company, self.is_oldest = len(channels) > 1, self.channel == channels[0]

    async def answer(self, describe: Callable[[], bytes]) -> None:
        """Answers each `ask`, until the connection breaks."""
        async with self._redis.pubsub() as questions:
            await questions.subscribe(self.channel)
            while True:
                message = await questions.get_message(timeout=_SILENCE_SECONDS)
                if message is None:
                    await questions.ping()
                elif message["type"] == "subscribe":
                    await self.refresh()
                elif message["type"] == "message":
                    await self._redis.publish(message["data"], describe())


async def ask(redis: Redis) -> tuple[list[bytes], int]:
    """The workers' descriptions of themselves, and how many workers gave none in time."""
    channels, reply_to = await _channels(redis), keys.answers(secrets.token_hex(8))
    answers: list[bytes] = []
    async with redis.pubsub() as replies:
        await replies.subscribe(reply_to)
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while len(answers) < len(channels):
                    message = await replies.get_message(timeout=_SILENCE_SECONDS)
                    if message and message["type"] == "subscribe":
                        for channel in channels:
                            await redis.publish(channel, reply_to)
                    elif message:
                        answers.append(message["data"])
    return answers, len(channels) - len(answers)


async def _channels(redis: Redis) -> list[str]:
    nodes: dict[str, Any] = (
        {"target_nodes": RedisCluster.ALL_NODES} if isinstance(redis, RedisCluster) else {}
    )
    found: list[Any] = await redis.pubsub_channels(keys.worker(_database(redis), "*"), **nodes)
    return sorted({name.decode() for name in found})


def _database(redis: Redis) -> int:
    """Channels, unlike keys, are shared by all the databases of a server."""
    return int(address_of(redis).get("db") or 0)
