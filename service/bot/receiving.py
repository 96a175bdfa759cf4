"""The two ways in which updates arrive. Either confirms an update only once the inbox has it."""

import asyncio
import hmac
import json
import logging
import time
from typing import Any

from aiogram.exceptions import (
    AiogramError,
    TelegramBadRequest,
    TelegramConflictError,
    TelegramRetryAfter,
    TelegramUnauthorizedError,
)
from aiohttp import web

from service import ids
from service.bot import inbox
from service.bot.client import ALLOWED_UPDATES, BAD_TOKEN, GetRawUpdates
from service.bot.turning_away import turn_away
from service.errors import SetupError
from service.services import Services
from service.store.connection import REDIS_TROUBLE, UNWRITABLE

log = logging.getLogger(__name__)

WEBHOOK_PATH = "/telegram"
_POLL_SECONDS = 25
_LONGEST_PAUSE_SECONDS = 4
_CONFLICTS_PER_MINUTE = 8
"""A handover between workers causes one or two. This many means a second poller."""


async def poll(services: Services) -> None:
    offset, pause, has_cleared_webhook = None, 0.0, False
    conflicts: list[float] = []
    while True:
        try:
            has_cleared_webhook = has_cleared_webhook or await services.bot.delete_webhook()
            method = GetRawUpdates(offset=offset, timeout=_POLL_SECONDS, allowed_updates=ALLOWED_UPDATES)
            updates = await services.bot(method, request_timeout=_POLL_SECONDS + 10)
            numbers = [await _take_in(services, update) for update in updates]
            # An empty batch leaves no offset, in case ids start again from a lower number.
            offset = max((number + 1 for number in numbers if number is not None), default=None)
            pause = 0
        except TelegramUnauthorizedError:
            raise SetupError(BAD_TOKEN) from None
        except TelegramConflictError:
            conflicts = [*(at for at in conflicts if at > time.monotonic() - 60), time.monotonic()]
            if len(conflicts) >= _CONFLICTS_PER_MINUTE:
                raise SetupError("another program is receiving this bot's updates; stop it first") from None
            await asyncio.sleep(2 / services.parlour.pace.speed)
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except (AiogramError, *REDIS_TROUBLE) as error:
            if not pause:
                log.warning("Can't take in updates (%s); trying again", type(error).__name__)
            pause = min(max(2 * pause, 0.25), _LONGEST_PAUSE_SECONDS)
            await asyncio.sleep(pause / services.parlour.pace.speed)


async def set_webhook(services: Services) -> None:
    url = f"{services.links.public_url}{WEBHOOK_PATH}"
    while True:
        try:
            await services.bot.set_webhook(
                url, secret_token=_secret(services), allowed_updates=ALLOWED_UPDATES
            )
            return
        except TelegramBadRequest as error:
            raise SetupError(f"Telegram refused the webhook {url}: {error.message}") from None
        except TelegramUnauthorizedError:
            raise SetupError(BAD_TOKEN) from None
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except AiogramError:
            await asyncio.sleep(2 / services.parlour.pace.speed)


async def webhook(services: Services, request: web.Request) -> web.Response:
    if not ids.same_token(request.headers.get("X-Telegram-Bot-Api-Secret-Token", ""), _secret(services)):
        raise web.HTTPForbidden
    try:
        await _take_in(services, json.loads(await request.read()))
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError):
        log.warning("Skipped a webhook call that wasn't JSON")  # An error status would only bring it back.
    return web.Response()


async def _take_in(services: Services, update: Any) -> int | None:
    """Returns the update's id, or None for something that is no update."""
    if not isinstance(update, dict) or type(number := update.get("update_id")) is not int:
        return None
    # JSON can hold half an emoji, as in a name that was cut short, and UTF-8 can't.
    raw = json.dumps(update, ensure_ascii=False).encode(errors="replace")
    try:
        await inbox.store(services.parlour, number, raw)
    except UNWRITABLE:
        if not await turn_away(services, update):
            raise
    return number


def _secret(services: Services) -> str:
    return hmac.digest(services.parlour.keyring.session_key, b"webhook", "sha256").hex()
