"""Hands updates to the bot, by long poll or by webhook."""

import asyncio
import contextlib
import time
from collections import deque

import aiohttp

from service.sandbox import addresses
from service.sandbox.changes import Changes
from service.sandbox.errors import ApiError
from service.sandbox.model import Feed, Json

ONLY_ON_REQUEST = ("chat_member", "message_reaction", "message_reaction_count")
KEPT_SECONDS = 24 * 3600
RETRY_DELAYS = (0.1, 0.2, 0.5, 1, *[2] * 30)
WEBHOOK_TIMEOUT = aiohttp.ClientTimeout(total=10)
WEBHOOK_ACTIVE = (
    "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)
OTHER_POLLER = "terminated by other getUpdates request; make sure that only one bot instance is running"


class Updates:
    def __init__(self, feed: Feed, changes: Changes) -> None:
        self.feed = feed
        feed.pending[:] = [update for update in feed.pending if not any(map(_has_expired, update.values()))]
        self.sent: deque[Json] = deque(maxlen=10_000)
        self.webhook_url = ""
        self.webhook_error: Json = {}
        self._changes = changes
        self._secret = ""
        self._connections = asyncio.Semaphore()
        self._deliveries: set[asyncio.Task[None]] = set()
        # Out of order, so an offset must not confirm them before they are read.
        self._unseen: list[Json] = []
        self._offset = 0
        self._poller: object = None
        self._closed = False

    def emit(self, kind: str, body: Json) -> None:
        """Sends a new update, if the bot has asked for its kind."""
        is_wanted = kind in self.feed.allowed if self.feed.allowed else kind not in ONLY_ON_REQUEST
        if is_wanted and not _has_expired(body):
            self.push({kind: body})
        self._changes.announce()

    def push(self, update: Json) -> Json:
        has_id = "update_id" in update
        self.feed.last_id += not has_id
        update = {"update_id": self.feed.last_id} | update
        if has_id or self.feed.last_id < self._offset:
            self._unseen.append(update)
        self.sent.append(update)
        self.feed.pending.append(update)
        if self.webhook_url:
            self._start_delivery(update)
        self._changes.announce()
        return update

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        if self.webhook_url:
            raise ApiError(409, f"Conflict: {WEBHOOK_ACTIVE}")
        pending, self._offset = self.feed.pending, offset
        if offset < 0:
            del pending[:offset]
        pending[:] = [update for update in pending if update["update_id"] >= offset or update in self._unseen]
        self._poller = this = object()
        self._changes.announce()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._changes.until(lambda: bool(pending) or self._poller is not this or self._closed)
        if self._poller is not this:
            reason = "terminated by setWebhook request" if self.webhook_url else OTHER_POLLER
            raise ApiError(409, f"Conflict: {reason}")
        batch = pending[:limit]
        self._unseen = [update for update in self._unseen if update not in batch]
        return batch

    def end_poll(self) -> None:
        self._poller = None
        self._changes.announce()

    def set_webhook(self, url: str, secret: str = "", connections: int = 40) -> None:
        for delivery in self._deliveries:
            delivery.cancel()
        self.webhook_url, self._secret, self.webhook_error = url, secret, {}
        self._connections = asyncio.Semaphore(connections)
        if url:
            self._poller = None
            for update in self.feed.pending:
                self._start_delivery(update)
        self._changes.announce()

    async def close(self) -> None:
        self._closed = True
        self.set_webhook("")
        await asyncio.gather(*self._deliveries, return_exceptions=True)

    def _start_delivery(self, update: Json) -> None:
        delivery = asyncio.create_task(self._deliver(update))
        self._deliveries.add(delivery)
        delivery.add_done_callback(self._deliveries.discard)

    async def _deliver(self, update: Json) -> None:
        """An update that exhausts its retries stays pending, for the next webhook or poller."""
        if addresses.parse(self.webhook_url).host not in addresses.LOOPBACK_HOSTS:
            self._note_error("The sandbox delivers only to loopback")
            return
        for delay in RETRY_DELAYS:
            error = await self._post(update)
            if error is None:
                with contextlib.suppress(ValueError):
                    self.feed.pending.remove(update)
                self._changes.announce()
                return
            self._note_error(error)
            await asyncio.sleep(delay)

    async def _post(self, update: Json) -> str | None:
        headers = {"X-Telegram-Bot-Api-Secret-Token": self._secret} if self._secret else {}
        try:
            async with (
                self._connections,
                aiohttp.ClientSession(headers=headers, timeout=WEBHOOK_TIMEOUT) as session,
                session.post(self.webhook_url, json=update, allow_redirects=False) as response,
            ):
                if 200 <= response.status < 300:
                    return None
                return f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError):
            return "Connection failed"

    def _note_error(self, message: str) -> None:
        self.webhook_error = {"last_error_date": int(time.time()), "last_error_message": message}
        self._changes.announce()


def _has_expired(body: object) -> bool:
    date = body.get("edit_date", body.get("date")) if isinstance(body, dict) else None
    return isinstance(date, int) and time.time() - date > KEPT_SECONDS
