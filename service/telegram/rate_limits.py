"""Keeps to Telegram's rate limits. Less urgent messages stop short of one, to leave room for the rest."""

import asyncio
import math
from collections import deque
from itertools import count

from redis.asyncio import Redis

from service.pace import Pace
from service.store import keys
from service.store.connection import call
from service.tables.messages import Urgency

GROUP_PER_MINUTE = 20
_STEADY_SECONDS = 4
_BURST = GROUP_PER_MINUTE + 1 - 60 // _STEADY_SECONDS
_BUSY_PER_MINUTE = 10
OVERALL_PER_SECOND = {Urgency.PROMPT: 28, Urgency.RESULT: 25, Urgency.REPLY: 22, Urgency.REFRESH: 15}
_GAP_SECONDS = 1
_REFRESH_GAP_SECONDS = 2.5


class Window:
    """The times of the latest calls, against limits for a sliding window."""

    def __init__(self, length: int, limits: dict[Urgency, int]) -> None:
        self._length, self._limits = length, limits
        self.times: deque[int] = deque(maxlen=max(limits.values()))

    def opens_at(self, urgency: Urgency, promised: int = 0) -> float:
        """When the next call may be made, counting `promised` calls that are about to be."""
        limit = self._limits[urgency] - promised
        if limit <= 0:
            return math.inf
        return self.times[-limit] + self._length + 1 if len(self.times) >= limit else 0


class OverallLimiter:
    """The rate limit that all chats share. A waiting chat's `wakeup` is set when it should ask again.

    They queue by urgency, and only the first of each queue watches the clock. Whoever is let through has a
    call promised, or all would rush through one gap while the first is still drawing its message.
    """

    def __init__(self, pace: Pace) -> None:
        self._now, self._second = pace.now, Window(pace.ms(1), OVERALL_PER_SECOND)
        self._queues: dict[Urgency, dict[asyncio.Event, None]] = {urgency: {} for urgency in Urgency}
        self._promised: set[asyncio.Event] = set()

    def ask(self, wakeup: asyncio.Event, urgency: Urgency) -> float:
        """The seconds to wait, or 0 for one that is let through."""
        queue = self._queues[urgency]
        if wakeup not in queue:
            self.leave(wakeup)
            queue[wakeup] = None
        if next(iter(queue)) is not wakeup:
            return math.inf
        if self._second.times and self._second.times[-1] > self._now():  # The clock has gone back.
            self._second.times.clear()
        if (wait := self._second.opens_at(urgency, len(self._promised)) - self._now()) > 0:
            return wait / 1000
        self.leave(wakeup)
        self._promised.add(wakeup)
        return 0

    def spend(self, wakeup: asyncio.Event) -> None:
        self._second.times.append(self._now())
        self.leave(wakeup)

    def leave(self, wakeup: asyncio.Event) -> None:
        self._promised.discard(wakeup)
        for queue in self._queues.values():
            queue.pop(wakeup, None)
            if queue:
                next(iter(queue)).set()


class ChatLimiter:
    """One chat's rate limit. It is also kept in Redis, so that a restart or another worker carries it on.

    A group that spent its minute's messages at once would hear nothing for the rest of the minute. So after a
    short burst they are spaced out, and the next is never more than `_STEADY_SECONDS` away.
    """

    def __init__(self, redis: Redis, pace: Pace, chat: int, overall: OverallLimiter) -> None:
        self.wakeup = asyncio.Event()
        self._redis, self._pace, self._chat, self._overall = redis, pace, chat, overall
        self._times: deque[int] = deque(maxlen=GROUP_PER_MINUTE)
        self._paused_at = self._paused_until = 0

    async def load(self) -> None:
        if stored := await call(self._redis, "GET", keys.rate_limit(self._chat)):
            self._paused_until, *times = map(int, stored.split())
            self._times.extend(times)

    async def save(self) -> None:
        lifetime = self._pace.ms(60) + max(0, self._paused_until - self._now())
        stored = " ".join(map(str, (self._paused_until, *self._times)))
        await call(self._redis, "SET", keys.rate_limit(self._chat), stored, "PX", lifetime + 1)

    @property
    def is_busy(self) -> bool:
        since = self._now() - self._pace.ms(60)
        return self._chat < 0 and sum(at > since for at in self._times) >= _BUSY_PER_MINUTE

    def wait(self, urgency: Urgency, reserve: int) -> float:
        """The seconds until the chat has room for a message that leaves `reserve` others unspent."""
        now = self._now()
        gap = self._pace.ms(_REFRESH_GAP_SECONDS if urgency is Urgency.REFRESH else _GAP_SECONDS)
        opens_at = max(
            self._paused_until, self._times[-1] + gap if self._times else 0, self._opens_at(reserve)
        )
        return max(0, opens_at - now) / 1000

    async def wait_for_room(self) -> None:
        """Waits out the limit for a second call that the first made necessary, such as a send after a failed
        edit.
        """
        now = self._now()
        if (wait := self._opens_at(0) - now) > 0:
            await asyncio.sleep(wait / 1000)

    def ask(self, urgency: Urgency) -> float:
        """The seconds to wait for the other chats, unless `wakeup` is set. After 0, spend or give back."""
        return self._overall.ask(self.wakeup, urgency)

    def spend(self) -> None:
        self._times.append(self._now())
        self._overall.spend(self.wakeup)

    def give_back(self) -> None:
        """Gives up the chat's turn in the queue, or a call that it was allowed but didn't need."""
        self._overall.leave(self.wakeup)

    def answered(self) -> None:
        """Telegram counted the call at some moment before its answer, so count it from the answer."""
        self._times[-1] = self._now()

    def pause(self, seconds: float) -> None:
        self._paused_at = self._now()
        self._paused_until = self._paused_at + round(seconds * 1000)

    def _opens_at(self, reserve: int) -> int:
        """Since any earlier message, a group may have had its burst and then one for each steady interval."""
        if self._chat > 0:
            return 0
        spans = (min(60, (age + reserve + 1 - _BURST) * _STEADY_SECONDS) for age in count(1))
        return max(
            (at + self._pace.ms(span) + 1 for at, span in zip(reversed(self._times), spans, strict=False)),
            default=0,
        )

    def _now(self) -> int:
        """The time. If the clock has gone back, what is remembered goes back with it."""
        now = self._pace.now()
        if (ahead := max(self._paused_at, self._times[-1] if self._times else 0) - now) > 0:
            self._times = deque((at - ahead for at in self._times), GROUP_PER_MINUTE)
            self._paused_at, self._paused_until = self._paused_at - ahead, self._paused_until - ahead
        return now


async def is_congested(redis: Redis, pace: Pace, chat: int, *, has_tables: bool) -> bool:
    """Whether a group is busy, or its tables have used up its burst."""
    limiter = ChatLimiter(redis, pace, chat, OverallLimiter(pace))
    await limiter.load()
    return limiter.is_busy or (has_tables and limiter.wait(Urgency.REPLY, 3) * pace.speed > _GAP_SECONDS)
