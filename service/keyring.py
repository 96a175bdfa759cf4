"""The server's keys. They are made on first start and kept in Redis, so every worker and backup has them."""

import secrets

from msgspec import Struct
from redis.asyncio import Redis

from replays.signing import Signer
from service.store import keys
from service.store.connection import call
from service.store.swap import update
from service.store.transaction import pack, unpack


class PublicKey(Struct, frozen=True):
    key: str
    since: int


class _Stored(Struct):
    session_key: bytes
    private_key: bytes
    public_keys: list[PublicKey]
    """Oldest first. A retired key's private half is gone."""


class Keyring:
    def __init__(self, redis: Redis, stored: _Stored) -> None:
        self._redis = redis
        self._adopt(stored)

    @classmethod
    async def open(cls, redis: Redis, now: int) -> "Keyring":
        if not await redis.exists(keys.KEYRING):
            private_key = secrets.token_bytes(32)
            first = _Stored(
                secrets.token_bytes(32), private_key, [PublicKey(Signer(private_key).public_key, now)]
            )
            await redis.set(keys.KEYRING, pack(first), nx=True)
        return cls(redis, await _fetch(redis))

    async def refresh(self) -> None:
        self._adopt(await _fetch(self._redis))

    async def trusted(self) -> list[str]:
        """Every key that any worker has signed with, up to this moment."""
        await self.refresh()
        return [public.key for public in self.public_keys]

    async def rotate(self, now: int) -> None:
        def retire(stored: _Stored) -> None:
            stored.private_key = secrets.token_bytes(32)
            stored.public_keys.append(PublicKey(Signer(stored.private_key).public_key, now))

        self._adopt(await update(self._redis, keys.KEYRING, _Stored, retire))

    def _adopt(self, stored: _Stored) -> None:
        self.session_key = stored.session_key
        self.signer = Signer(stored.private_key)
        self.public_keys = stored.public_keys


async def _fetch(redis: Redis) -> _Stored:
    return unpack(await call(redis, "GET", keys.KEYRING), _Stored)
