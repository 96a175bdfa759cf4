"""What workers tell each other of the people at their sockets. None of it is stored, or part of a commit.

It is encrypted, as a commit's notice is, because Redis's channels reach every database of the server.
"""

import hmac
import secrets
from collections.abc import Callable
from functools import lru_cache

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from msgspec import Struct

from service.store.connection import call
from service.store.store import Store
from service.store.transaction import pack
from service.talk import keys

_NONCE_BYTES = 12
_SILENCE_SECONDS = 3


class Said(Struct, frozen=True, tag="said"):
    """A phrase or an emote."""

    table: str
    person: str
    name: str
    line: str


class VoicesChanged(Struct, frozen=True, tag="voices"):
    room: str
    owner: str


class Online(Struct, frozen=True, tag="online"):
    """Who has which table open through one worker."""

    worker: str
    tables: dict[str, set[str]]
    is_whole: bool
    """If not, it has only the tables that have changed."""
    is_asking: bool = False
    """The worker has just begun to listen, and wants to hear from the others."""


News = Said | VoicesChanged | Online
_decode = msgspec.msgpack.Decoder(News).decode


async def publish(store: Store, news: News) -> None:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    message = nonce + _cipher(store.secret()).encrypt(nonce, pack(news), None)
    await call(store.redis, "PUBLISH", keys.CHANNEL, message, writes=False)


async def listen(store: Store, on_start: Callable[[], None], on_news: Callable[[News], None]) -> None:
    """Hears every worker, this one too, until the connection breaks."""
    async with store.redis.pubsub() as channel:
        await channel.subscribe(keys.CHANNEL)
        has_pinged = False
        while (message := await channel.get_message(timeout=_SILENCE_SECONDS)) or not has_pinged:
            has_pinged = message is None
            if message is None:
                await channel.ping()
            elif message["type"] == "subscribe":
                on_start()
            elif message["type"] == "message" and (news := _opened(message["data"], store.secret())):
                on_news(news)


def _opened(message: bytes, secret: bytes) -> News | None:
    """None for another bot's."""
    try:
        news: News = _decode(_cipher(secret).decrypt(message[:_NONCE_BYTES], message[_NONCE_BYTES:], None))
    except (InvalidTag, ValueError):
        return None
    return news


@lru_cache(maxsize=2)
def _cipher(secret: bytes) -> AESGCM:
    return AESGCM(hmac.digest(secret, b"talk", "sha256"))
