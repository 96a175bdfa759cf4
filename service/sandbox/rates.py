"""Telegram's limits on how fast a bot may send and edit."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable

from service.sandbox.errors import too_many_requests

CHAT_BURST = 3
GROUP_PER_MINUTE = 20
ALL_PER_SECOND = 30


class Rates:
    def __init__(self, speed: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._speed = speed
        self._clock = clock
        self._all: deque[float] = deque(maxlen=ALL_PER_SECOND)
        self._groups: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_PER_MINUTE))
        self._rested_at: dict[int, float] = {}  # When each chat has its whole burst back.

    def spend(self, chat_id: int) -> None:
        """Counts one message, or refuses it without counting it."""
        now = self._clock() * self._speed
        rested_at = max(self._rested_at.get(chat_id, now), now)
        windows = [(self._all, 1), *([(self._groups[chat_id], 60)] if chat_id < 0 else [])]
        waits = [sent[0] + span - now for sent, span in windows if len(sent) == sent.maxlen]
        wait = max([rested_at - now - (CHAT_BURST - 1), *waits])
        if wait > 0:
            raise too_many_requests(math.ceil(wait / self._speed))
        self._rested_at[chat_id] = rested_at + 1
        for sent, _ in windows:
            sent.append(now)
