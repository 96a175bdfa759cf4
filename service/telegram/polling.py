"""Receives updates by long polling. An update is confirmed only once the inbox has it."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramConflictError, TelegramRetryAfter

from service.botapi.client import ALLOWED_UPDATES, GetRawUpdates
from service.errors import SetupError
from service.pace import Pace
from service.redis_errors import REDIS_TROUBLE, UNWRITABLE
from service.telegram.receiving import Receiver, number_of

log = logging.getLogger(__name__)

_POLL_SECONDS = 25
_LONGEST_PAUSE_SECONDS = 4
_CONFLICTS_PER_MINUTE = 8
"""A handover between workers causes one or two. This many means a second poller."""


async def poll(bot: Bot, receiver: Receiver, pace: Pace) -> None:
    offset, pause, has_cleared_webhook = None, 0.0, False
    conflicts: list[float] = []
    taken: set[int] = set()
    while True:
        try:
            has_cleared_webhook = has_cleared_webhook or await bot.delete_webhook()
            method = GetRawUpdates(offset=offset, timeout=_POLL_SECONDS, allowed_updates=ALLOWED_UPDATES)
            updates = await bot(method, request_timeout=_POLL_SECONDS + 10)
            offset, is_held = await _take_batch(receiver, updates, taken)
            pause = 0
            if is_held:  # The next poll returns at once.
                await asyncio.sleep(1 / pace.speed)
        except TelegramConflictError:
            conflicts = [*(at for at in conflicts if at > time.monotonic() - 60), time.monotonic()]
            if len(conflicts) >= _CONFLICTS_PER_MINUTE:
                raise SetupError("another program is receiving this bot's updates; stop it first") from None
            await asyncio.sleep(2 / pace.speed)
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except (AiogramError, *REDIS_TROUBLE) as error:
            if not pause:
                log.warning("Can't take in updates (%s); trying again", type(error).__name__)
            pause = min(max(2 * pause, 0.25), _LONGEST_PAUSE_SECONDS)
            await asyncio.sleep(pause / pace.speed)


async def _take_batch(receiver: Receiver, updates: list[Any], taken: set[int]) -> tuple[int | None, bool]:
    """The offset that confirms them, and whether it stops short, at news that can't be stored yet.

    The updates behind such news are answered all the same. They come again, so `taken` remembers them.
    """
    numbered = {number: update for update in updates if (number := number_of(update)) is not None}
    taken.intersection_update(numbered)
    for number, update in numbered.items():
        if number not in taken:
            with suppress(*UNWRITABLE):
                await receiver.receive(number, update)
                taken.add(number)
    if held := numbered.keys() - taken:
        return min(held), True
    # An empty batch leaves no offset, in case ids start again from a lower number.
    return max((number + 1 for number in numbered), default=None), False
