"""How soon a message may be sent. Less urgent ones stop short of a limit, to leave room for prompts."""

import asyncio
import math
from collections import deque

from redis.asyncio import Redis

from service.outbox import Urgency
from service.pace import Pace
from service.store import keys
from service.store.connection import call

GROUP_PER_MINUTE = {Urgency.PROMPT: 20, Urgency.RESULT: 19, Urgency.REPLY: 17, Urgency.REFRESH: 14}
OVERALL_PER_SECOND = {Urgency.PROMPT: 28, Urgency.RESULT: 25, Urgency.REPLY: 22, Urgency.REFRESH: 15}
_GAP_SECONDS = 1
_REFRESH_GAP_SECONDS = 2.5


class Window:
    """The times of the latest calls, against limits for a sliding window."""

    def __init__(self, length: int, limits: dict[Urgency, int]) -> None:
        self._length, self._limits = length, limits
        self.times: deque[int] = deque(maxlen=max(limits.values()))

    def opens_at(self, urgency: Urgency, promised: int = 0) -> float:
        """`promised` calls are about to be made."""
        limit = self._limits[urgency] - promised
        if limit <= 0:
            return math.inf
        return self.times[-limit] + self._length + 1 if len(self.times) >= limit else 0


class Turnstile:
    """The rate that all chats share. Each is known by a bell, which rings when it should ask again.

    They queue by urgency, and only the first of each queue watches the clock. Whoever is let through has a
    call promised, or all would rush through one gap while the first is still drawing its message.
    """

    def __init__(self, pace: Pace) -> None:
        self._now, self._second = pace.now, Window(pace.ms(1), OVERALL_PER_SECOND)
        self._queues: dict[Urgency, dict[asyncio.Event, None]] = {urgency: {} for urgency in Urgency}
        self._promised: set[asyncio.Event] = set()

    def ask(self, bell: asyncio.Event, urgency: Urgency) -> float:
        """The seconds to wait, or 0 for one that is let through."""
        queue = self._queues[urgency]
        if bell not in queue:
            self.leave(bell)
            queue[bell] = None
        if next(iter(queue)) is not bell:
            return math.inf
        if (wait := self._second.opens_at(urgency, len(self._promised)) - self._now()) > 0:
            return wait / 1000
        self.leave(bell)
        self._promised.add(bell)
        return 0

    def spend(self, bell: asyncio.Event) -> None:
        self._second.times.append(self._now())
        self.leave(bell)

    def leave(self, bell: asyncio.Event) -> None:
        self._promised.discard(bell)
        for queue in self._queues.values():
            queue.pop(bell, None)
            if queue:
                next(iter(queue)).set()


class Budget:
    """One chat's. It is kept in Redis as well, so that a restart or another worker doesn't start afresh."""

    def __init__(self, redis: Redis, pace: Pace, chat: int, overall: Turnstile) -> None:
        self.bell = asyncio.Event()
        self._redis, self._pace, self._chat, self._overall = redis, pace, chat, overall
        self._minute = Window(pace.ms(60), GROUP_PER_MINUTE)
        self._paused_until = 0

    async def load(self) -> None:
        if stored := await call(self._redis, "GET", keys.budget(self._chat)):
            self._paused_until, *times = map(int, stored.split())
            self._minute.times.extend(times)

    async def save(self) -> None:
        lifetime = self._pace.ms(60) + max(0, self._paused_until - self._pace.now())
        stored = " ".join(map(str, (self._paused_until, *self._minute.times)))
        await call(self._redis, "SET", keys.budget(self._chat), stored, "PX", lifetime + 1)

    def ask(self, urgency: Urgency) -> float:
        """The seconds to wait, unless the bell rings first. After 0, a call must be spent or given back."""
        gap = self._pace.ms(_REFRESH_GAP_SECONDS if urgency is Urgency.REFRESH else _GAP_SECONDS)
        opens_at = max(
            self._paused_until,
            self._minute.times[-1] + gap if self._minute.times else 0,
            self._minute.opens_at(urgency) if self._chat < 0 else 0,
        )
        return max(0, opens_at - self._pace.now()) / 1000 or self._overall.ask(self.bell, urgency)

    def spend(self) -> None:
        self._minute.times.append(self._pace.now())
        self._overall.spend(self.bell)

    def give_back(self) -> None:
        """A place in the queue, or a call that wasn't needed."""
        self._overall.leave(self.bell)

    def answered(self) -> None:
        """Telegram counted the call at some moment before its answer, so count it from the answer."""
        self._minute.times[-1] = self._pace.now()

    def pause(self, seconds: float) -> None:
        self._paused_until = self._pace.now() + round(seconds * 1000)
