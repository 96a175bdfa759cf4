"""What every part of a running service shares."""

from dataclasses import dataclass

from redis.asyncio import Redis

from service.pace import Pace
from service.records.keyring import Keyring
from service.store.store import Store


@dataclass(frozen=True)
class Parlour:
    redis: Redis
    store: Store
    keyring: Keyring
    pace: Pace
    has_web: bool
    """Whether there is a public address. Without one, records are sent as files."""

    @classmethod
    async def open(cls, redis: Redis, pace: Pace, *, has_web: bool = True) -> "Parlour":
        return cls(redis, Store(redis, pace), await Keyring.open(redis, pace.now()), pace, has_web)
