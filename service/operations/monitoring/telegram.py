"""Watches every call to Telegram for a revoked token or an outage, and asks it when nothing else has."""

import time
from contextlib import suppress
from typing import Any

from aiogram import Bot
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.exceptions import AiogramError, TelegramNotFound, TelegramUnauthorizedError
from aiogram.methods import GetMe, Response, TelegramMethod

from service.botapi.client import PASSING_TROUBLE
from service.pace import Pace
from service.telemetry.health import Health

_QUIET_SECONDS = 10
_RETRY_SECONDS = 3
_OUTAGE_SECONDS = 15
_REFUSED = (
    "Telegram refuses the token, so the chats hear nothing; their messages are kept. If it was revoked, put "
    "the new one from @BotFather in OYAKO_BOT_TOKEN and restart."
)


class TelegramMonitor:
    def __init__(self, bot: Bot, health: Health, pace: Pace) -> None:
        self._bot, self._health, self._speed = bot, health, pace.speed
        self._called_at = self._probed_at = time.monotonic()
        self._failing_since: float | None = None
        bot.session.middleware(self._observe)

    async def check(self) -> None:
        if self._failing_since or "token" in self._health.troubles:
            due = self._probed_at + _RETRY_SECONDS / self._speed
        else:
            due = self._called_at + _QUIET_SECONDS
        if time.monotonic() > due:
            self._probed_at = time.monotonic()
            with suppress(AiogramError):
                await self._bot(GetMe())

    async def _observe(
        self, make_request: NextRequestMiddlewareType[Any], bot: Bot, method: TelegramMethod[Any]
    ) -> Response[Any]:
        self._called_at = time.monotonic()
        try:
            response = await make_request(bot, method)
        except PASSING_TROUBLE as error:
            self._failed(error)
            raise
        except AiogramError as error:
            self._answered()
            if isinstance(error, TelegramUnauthorizedError) or (
                isinstance(error, TelegramNotFound) and isinstance(method, GetMe)
            ):
                self._health.report("token", _REFUSED, stops_play=True)
            raise
        self._answered()
        if isinstance(method, GetMe):  # A long poll that began before the token was revoked proves nothing.
            self._health.clear("token")
        return response

    def _answered(self) -> None:
        self._failing_since = None
        self._health.clear("Telegram")

    def _failed(self, error: Exception) -> None:
        self._failing_since = self._failing_since or time.monotonic()
        if time.monotonic() - self._failing_since > _OUTAGE_SECONDS / self._speed:
            # The error's own text can hold the request's address, and so the token.
            self._health.report(
                "Telegram",
                f"Telegram doesn't answer ({type(error).__name__}); the chats' messages are kept. "
                "Check this machine's network.",
            )
