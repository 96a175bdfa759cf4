"""Telegram's dates by our own clock, which may be wrong. Each message that we send shows by how much."""

from service.parlour import Parlour
from service.store.connection import call

_KEY = "oyako:{telegram}:skew"
_KEPT_SECONDS = 24 * 3600


async def note(parlour: Parlour, date: int) -> None:
    """`date` is that of a message which has just been sent."""
    await call(parlour.redis, "SET", _KEY, parlour.pace.now() - date * 1000, "EX", _KEPT_SECONDS)


async def moment(parlour: Parlour, date: int) -> int:
    return date * 1000 + int(await call(parlour.redis, "GET", _KEY) or 0)
