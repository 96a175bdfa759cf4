"""Notices when the machine's clock is set, so that the log explains what players saw."""

import time
from datetime import timedelta

from babel.dates import format_timedelta

from service.store import keys
from service.store.connection import call
from service.store.store import Store
from service.telemetry.health import Health

_JUMP_SECONDS = 10
_BEHIND_SECONDS = 60
_SKEW_SECONDS = 2
"""Workers whose clocks are further apart take each other's heartbeats for outages."""


class ClockMonitor:
    def __init__(self, store: Store, health: Health) -> None:
        self._redis, self._now, self._health = store.redis, store.pace.now, health
        self._offset = self._measure()

    async def check_since_last_run(self) -> None:
        """Compares the clock with the last run's heartbeat. It must come before this worker's first."""
        ahead = (int(await call(self._redis, "GET", keys.ALIVE) or 0) - self._now()) / 1000
        if ahead > _BEHIND_SECONDS:
            self._health.announce(
                f"This machine's clock is {_span(ahead)} behind the one that last wrote the data."
            )

    def check(self) -> None:
        before, self._offset = self._offset, self._measure()
        if abs(jump := self._offset - before) > _JUMP_SECONDS:
            how = f"forward by {_span(jump)}, or the machine slept" if jump > 0 else f"back by {_span(-jump)}"
            self._health.announce(f"The clock jumped {how}.")

    async def check_skew(self, *, has_company: bool) -> None:
        """Compares this worker's clock with Redis's, which all workers can see.

        A lone worker is never at fault.
        """
        skew = 0.0
        if has_company:
            asked = self._now() / 1000
            seconds, micros = await self._redis.time()
            theirs = seconds + micros / 1e6
            skew = max(asked - theirs, theirs - self._now() / 1000)
        if skew > _SKEW_SECONDS:
            text = (
                f"A worker's clock is {_span(skew)} off Redis's, which upsets the tables' timers. Set up NTP."
            )
            self._health.report("clock", text)
        else:
            self._health.clear("clock")

    def _measure(self) -> float:
        return self._now() / 1000 - time.monotonic()


def _span(seconds: float) -> str:
    return format_timedelta(timedelta(seconds=seconds), locale="en")
