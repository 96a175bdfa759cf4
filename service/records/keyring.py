"""The server's keys. They are made on first start and kept in Redis, so that every worker has them.

The private ones are stored nowhere else. Nothing is lost with them, since a record needs only the public key.
"""

import secrets
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from redis.asyncio import Redis

from replays.signing import Signer
from service.store import keys
from service.store.connection import call
from service.store.swap import update
from service.store.transaction import pack, unpack

KEY_BYTES = 32


class PublicKey(Struct, frozen=True):
    key: str
    since: int
    revoked: int | None = None
    """How many entries the public log had when it was revoked."""


class StoredKeys(Struct):
    session_key: bytes = b""
    """Behind Mini App sessions, ledger downloads, the webhook's secret and the workers' notices."""
    private_key: bytes = b""
    public_keys: list[PublicKey] = []
    """Oldest first. All but the last are retired, and their private halves are gone."""

    def renew(self, now: int) -> None:
        self.session_key, self.private_key = secrets.token_bytes(KEY_BYTES), secrets.token_bytes(KEY_BYTES)
        self.public_keys.append(PublicKey(Signer(self.private_key).public_key, now))

    def revoke(self, key: str, log_size: int) -> None:
        """A key that is revoked already stays as it is."""
        self.public_keys = [
            replace(public, revoked=log_size) if public.key == key and public.revoked is None else public
            for public in self.public_keys
        ]


class Keyring:
    def __init__(self, redis: Redis, stored: StoredKeys) -> None:
        self._redis = redis
        self._adopt(stored)

    @classmethod
    async def open(cls, redis: Redis, now: int) -> "Keyring":
        while (stored := await _fetch(redis)) is None:
            first = StoredKeys()
            first.renew(now)
            await redis.set(keys.KEYRING, pack(first), nx=True)
        return cls(redis, stored)

    async def refresh(self) -> None:
        """Reads the keys again.

        It keeps its own if Redis has lost them, so old records are still vouched for.
        """
        if stored := await _fetch(self._redis):
            self._adopt(stored)

    async def trusted(self) -> list[str]:
        """Every key that any worker has signed with, up to this moment."""
        await self.refresh()
        return [public.key for public in self.public_keys]

    async def rotate(self, now: int) -> None:
        """Replaces both secret keys: they are stored together, so whoever has seen one has seen the other."""
        self._adopt(await update(self._redis, keys.KEYRING, StoredKeys, lambda stored: stored.renew(now)))

    async def revoke(self, key: str, log_size: int) -> int | None:
        """Revokes a retired key, and returns the size of the log from which that holds."""
        revoke = partial(StoredKeys.revoke, key=key, log_size=log_size)
        self._adopt(await update(self._redis, keys.KEYRING, StoredKeys, revoke))
        return self.revoked_from(key)

    def revoked_from(self, key: str | None) -> int | None:
        return next((public.revoked for public in self.public_keys if public.key == key), None)

    def _adopt(self, stored: StoredKeys) -> None:
        self.session_key = stored.session_key
        self.signer = Signer(stored.private_key)
        self.public_keys = stored.public_keys


async def _fetch(redis: Redis) -> StoredKeys | None:
    stored = await call(redis, "GET", keys.KEYRING)
    return None if stored is None else unpack(stored, StoredKeys)
