"""The two ways in which updates arrive. Either confirms an update only once the inbox has it."""

import asyncio
import hmac
import json
import logging
import time
from collections.abc import Container
from contextlib import suppress
from typing import Any

from aiogram.exceptions import (
    AiogramError,
    TelegramBadRequest,
    TelegramConflictError,
    TelegramRetryAfter,
)
from aiohttp import web

from service import ids
from service.botapi.client import ALLOWED_UPDATES, GetRawUpdates
from service.errors import SetupError
from service.services import Services
from service.store.connection import REDIS_TROUBLE, UNWRITABLE
from service.telegram import inbox
from service.telegram.unavailable import turn_away

log = logging.getLogger(__name__)

WEBHOOK_PATH = "/telegram"
_POLL_SECONDS = 25
_LONGEST_PAUSE_SECONDS = 4
_CONFLICTS_PER_MINUTE = 8
"""A handover between workers causes one or two. This many means a second poller."""
_WEBHOOK_CHECK_SECONDS = 60


async def poll(services: Services, commands: Container[str]) -> None:
    offset, pause, has_cleared_webhook = None, 0.0, False
    conflicts: list[float] = []
    taken: set[int] = set()
    while True:
        try:
            has_cleared_webhook = has_cleared_webhook or await services.bot.delete_webhook()
            method = GetRawUpdates(offset=offset, timeout=_POLL_SECONDS, allowed_updates=ALLOWED_UPDATES)
            updates = await services.bot(method, request_timeout=_POLL_SECONDS + 10)
            offset, is_held = await _take_batch(services, commands, updates, taken)
            pause = 0
            if is_held:  # The next poll returns at once.
                await asyncio.sleep(1 / services.store.pace.speed)
        except TelegramConflictError:
            conflicts = [*(at for at in conflicts if at > time.monotonic() - 60), time.monotonic()]
            if len(conflicts) >= _CONFLICTS_PER_MINUTE:
                raise SetupError("another program is receiving this bot's updates; stop it first") from None
            await asyncio.sleep(2 / services.store.pace.speed)
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except (AiogramError, *REDIS_TROUBLE) as error:
            if not pause:
                log.warning("Can't take in updates (%s); trying again", type(error).__name__)
            pause = min(max(2 * pause, 0.25), _LONGEST_PAUSE_SECONDS)
            await asyncio.sleep(pause / services.store.pace.speed)


async def _take_batch(
    services: Services, commands: Container[str], updates: list[Any], taken: set[int]
) -> tuple[int | None, bool]:
    """The offset that confirms them, and whether it stops short, at news that can't be stored yet.

    The updates behind such news are answered all the same. They come again, so `taken` remembers them.
    """
    numbered = {number: update for update in updates if (number := _number(update)) is not None}
    taken.intersection_update(numbered)
    for number, update in numbered.items():
        if number not in taken:
            with suppress(*UNWRITABLE):
                await _take_in(services, commands, number, update)
                taken.add(number)
    if held := numbered.keys() - taken:
        return min(held), True
    # An empty batch leaves no offset, in case ids start again from a lower number.
    return max((number + 1 for number in numbered), default=None), False


async def keep_webhook(services: Services) -> None:
    """Sets the webhook, again whenever its secret is rotated, and reports it when Telegram can't deliver."""
    url, pause = f"{services.links.public_url}{WEBHOOK_PATH}", 1 / services.store.pace.speed
    registered, checked_at = None, time.monotonic()
    try:
        while True:
            try:
                if (secret := _secret(services)) != registered:
                    await _set_webhook(services, url, secret)
                    registered = secret
                elif time.monotonic() > checked_at + _WEBHOOK_CHECK_SECONDS * pause:
                    checked_at = time.monotonic()
                    await _check_webhook(services, url)
            except TelegramRetryAfter as error:
                await asyncio.sleep(error.retry_after)
            except AiogramError:
                await asyncio.sleep(pause)
            await asyncio.sleep(pause)
    finally:
        services.health.clear("webhook")  # It is for the next worker on duty to say.


async def _set_webhook(services: Services, url: str, secret: str) -> None:
    try:
        await services.bot.set_webhook(url, secret_token=secret, allowed_updates=ALLOWED_UPDATES)
    except TelegramBadRequest as error:
        raise SetupError(f"Telegram refused the webhook {url}: {error.message}") from None


async def _check_webhook(services: Services, url: str) -> None:
    info = await services.bot.get_webhook_info()
    failed_at = info.last_error_date.timestamp() if info.last_error_date else 0
    if info.url != url:
        text = "Another program has taken this bot's updates from the webhook. Stop it, and restart Oyako."
        services.health.report("webhook", text)
    elif info.pending_update_count and time.time() - failed_at < 5 * _WEBHOOK_CHECK_SECONDS:
        text = f"Telegram can't deliver to the webhook ({info.last_error_message}). Run `oyako doctor`."
        services.health.report("webhook", text)
    else:
        services.health.clear("webhook")


async def webhook(services: Services, commands: Container[str], request: web.Request) -> web.Response:
    if not ids.same_token(request.headers.get("X-Telegram-Bot-Api-Secret-Token", ""), _secret(services)):
        raise web.HTTPForbidden
    try:
        update = json.loads(await request.read())
        if (number := _number(update)) is not None:
            await _take_in(services, commands, number, update)
    except (ValueError, RecursionError):
        log.warning("Skipped a webhook call that wasn't JSON")  # An error status would only bring it back.
    return web.Response()


def _number(update: Any) -> int | None:
    """The update's id, or None for something that is no update."""
    return number if isinstance(update, dict) and type(number := update.get("update_id")) is int else None


async def _take_in(services: Services, commands: Container[str], number: int, update: Any) -> None:
    # JSON can hold half an emoji, as in a name that was cut short, and UTF-8 can't.
    raw = json.dumps(update, ensure_ascii=False).encode(errors="replace")
    try:
        await inbox.add(services.store, number, raw)
    except UNWRITABLE:
        if not await turn_away(services, commands, update):
            raise


def _secret(services: Services) -> str:
    return hmac.digest(services.keyring.session_key, b"webhook", "sha256").hex()
