"""Whom a person doesn't want to hear. It holds on all their devices, and the muted are never told."""

from redis.asyncio import Redis

from engine.refusal import Refusal
from service.store.connection import call
from service.talk import keys

EVERYBODY = "everybody"
MAX_MUTED = 200


async def muted_by(redis: Redis, person: str) -> list[str]:
    """People's ids, and perhaps `EVERYBODY`."""
    return sorted(muted.decode() for muted in await call(redis, "SMEMBERS", keys.mutes(person)))


async def set_muted(redis: Redis, person: str, whom: str, is_muted: bool) -> None:
    if is_muted and whom != EVERYBODY and await call(redis, "SCARD", keys.mutes(person)) >= MAX_MUTED:
        raise Refusal("too_many_muted", most=MAX_MUTED)
    await call(redis, "SADD" if is_muted else "SREM", keys.mutes(person), whom)


async def erase(redis: Redis, person: str) -> None:
    await call(redis, "DEL", keys.mutes(person))
