"""Tells the operator's chat of each trouble once, and of its end.

Alerts wait in memory and go straight to Telegram, not through the outbox, because Redis may be the trouble.
"""

import logging
import time
from collections import deque

from service.botapi.client import Client
from service.botapi.errors import CallFailed, Refused
from service.redis_errors import REDIS_TROUBLE
from service.store import keys, lease
from service.store.store import Store
from service.store.workers import Peers
from service.telemetry.health import Health, Subject, Trouble, recovery

log = logging.getLogger(__name__)

_LASTING_SECONDS = 5
"""A trouble that is over sooner, such as a restart of Redis, is only logged."""
_RETRY_SECONDS = 5
_SHARED_SECONDS = 60
"""Workers that meet the same trouble within this long send one alert between them."""
_MAX_WAITING = 20


class Alerts:
    def __init__(self, client: Client, chat: str, store: Store, health: Health, peers: Peers) -> None:
        self._client, self._chat, self._health, self._peers = client, chat, health, peers
        self._redis, self._speed = store.redis, store.pace.speed
        self._handled: dict[Subject, Trouble] = {}
        self._told: set[Subject] = set()
        """By this worker, which therefore tells of their end."""
        self._announced: list[str] = []
        self._waiting: deque[str] = deque(maxlen=_MAX_WAITING)
        self._retry_at = 0.0
        health.listeners.append(self._announced.append)

    async def check(self) -> None:
        await self._gather()
        while self._waiting and time.monotonic() >= self._retry_at:
            if await send(self._client, self._chat, self._waiting[0]):
                self._waiting.popleft()
            else:
                self._retry_at = time.monotonic() + _RETRY_SECONDS / self._speed

    async def _gather(self) -> None:
        troubles = dict(self._health.troubles)
        for subject in self._handled.keys() - troubles.keys():
            del self._handled[subject]
            if subject in self._told:
                self._told.remove(subject)
                self._waiting.append(f"✅ {recovery(subject)}")
        for subject, trouble in troubles.items():
            known = self._handled.get(subject)
            is_new = known is None or known.stops_play != trouble.stops_play
            if is_new and time.monotonic() - trouble.since >= _LASTING_SECONDS / self._speed:
                self._handled[subject] = trouble
                if await self._is_ours(subject):
                    self._told.add(subject)
                    self._waiting.append(f"{'🛑' if trouble.stops_play else '⚠️'} {trouble.text}")
        while self._announced:
            text = self._announced.pop(0)
            if await self._is_ours(text):
                self._waiting.append(f"⚠️ {text}")

    async def _is_ours(self, matter: str) -> bool:
        try:
            return await lease.claim(self._redis, keys.alert(matter), self._peers.channel, _SHARED_SECONDS)
        except REDIS_TROUBLE:
            return self._peers.is_oldest


async def send(client: Client, chat: str, text: str) -> bool:
    """Sends an alert. False if it is worth trying again."""
    try:
        await client.send_text(chat, text)
    except Refused as error:
        log.warning("Telegram refused an alert for OYAKO_ALERT_CHAT: %s", error.reason)
    except CallFailed:
        return False
    return True
