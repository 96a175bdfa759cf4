"""Which bot the data belongs to. Chats, message ids and pending messages mean nothing to any other."""

from msgspec import Struct
from redis.asyncio import Redis

from service.errors import SetupError
from service.store import keys
from service.store.connection import call
from service.store.transaction import pack, unpack


class Owner(Struct, frozen=True):
    id: int
    """The part of the token before its colon, which a new token for the same bot keeps."""
    username: str


async def find(redis: Redis) -> Owner | None:
    """None for data that has yet to be served by a version that notes it."""
    stored = await call(redis, "GET", keys.OWNER)
    return None if stored is None else unpack(stored, Owner)


async def claim(redis: Redis, bot: Owner) -> None:
    """Takes data that has no owner, and refuses another bot's."""
    if (owner := await find(redis)) is None:
        await call(redis, "SETNX", keys.OWNER, pack(bot))
        owner = await find(redis) or bot
    if owner.id != bot.id:
        raise SetupError(
            f"this data belongs to @{owner.username}, and OYAKO_BOT_TOKEN to @{bot.username}. Use the right "
            f"token or other data, or hand the data over to @{bot.username} with `oyako move-bot`"
        )


async def hand_over(redis: Redis, bot: Owner) -> None:
    await call(redis, "SET", keys.OWNER, pack(bot))
