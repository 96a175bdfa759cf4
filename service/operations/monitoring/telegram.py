"""Watches every call to Telegram for a revoked token or an outage, and asks it when nothing else has."""

import time
from contextlib import suppress

from service.botapi.client import Client
from service.botapi.errors import CallFailed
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
    def __init__(self, client: Client, health: Health, pace: Pace) -> None:
        self._client, self._health, self._speed = client, health, pace.speed
        self._called_at = self._probed_at = time.monotonic()
        self._failing_since: float | None = None
        client.observe(self)

    async def check(self) -> None:
        if self._failing_since or "token" in self._health.troubles:
            due = self._probed_at + _RETRY_SECONDS / self._speed
        else:
            due = self._called_at + _QUIET_SECONDS
        if time.monotonic() > due:
            self._probed_at = time.monotonic()
            with suppress(CallFailed):
                await self._client.bot_info()

    def called(self) -> None:
        self._called_at = time.monotonic()

    def answered(self, *, is_token_good: bool | None) -> None:
        self._failing_since = None
        self._health.clear("Telegram")
        if is_token_good:
            self._health.clear("token")
        elif is_token_good is not None:
            self._health.report("token", _REFUSED, stops_play=True)

    def unanswered(self, kind: str) -> None:
        self._failing_since = self._failing_since or time.monotonic()
        if time.monotonic() - self._failing_since > _OUTAGE_SECONDS / self._speed:
            self._health.report(
                "Telegram",
                f"Telegram doesn't answer ({kind}); the chats' messages are kept. "
                "Check this machine's network.",
            )
