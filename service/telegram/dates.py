"""Converts Telegram's dates to our own clock, which may be wrong. Each sent message shows the offset."""

from service.store.connection import call
from service.store.store import Store

_KEY = "oyako:{telegram}:skew"
_KEPT_SECONDS = 24 * 3600


async def note(store: Store, date: int) -> None:
    """Stores the offset of our clock from `date`, Telegram's date on a message that has just been sent."""
    await call(store.redis, "SET", _KEY, store.pace.now() - date * 1000, "EX", _KEPT_SECONDS)


async def moment(store: Store, date: int) -> int:
    return date * 1000 + int(await call(store.redis, "GET", _KEY) or 0)
