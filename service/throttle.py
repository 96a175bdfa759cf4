"""How often one person or address may ask for something."""

import time
from collections.abc import Hashable

from cachetools import LRUCache

_REMEMBERED = 50_000


class Throttle:
    """A token bucket for each asker, in this process."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(_REMEMBERED)

    def allows(self, asker: Hashable) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.get(asker, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        allowed = tokens >= 1
        self._buckets[asker] = (tokens - allowed, now)
        return allowed
