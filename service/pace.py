"""The service's one source of time."""

import time
from collections.abc import Callable
from dataclasses import dataclass


def _wall_clock() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True)
class Pace:
    speed: float = 1
    """Divides the tables' timers and the chat's rate windows. Above 1 only against the sandbox."""
    now: Callable[[], int] = _wall_clock
    """Milliseconds since 1970."""

    def ms(self, seconds: float) -> int:
        return round(seconds * 1000 / self.speed)
