"""What a table's socket is sent: tables, plays and events, and only what differs from the last of them.

The mere arrival of a message that changed nothing would betray another seat's hidden move.
"""

import asyncio

import msgspec
from aiohttp import WSCloseCode, web
from msgspec.structs import replace

from engine.disclosure import Disclosure
from engine.refusal import Refusal
from service.records.keyring import Keyring
from service.rooms.people import Person
from service.store.answer import Answer
from service.tables.events import HandEvents, told_to
from service.tables.views import HandViewCache, Play, TableView
from service.web import acknowledging

MAX_BACKLOG_BYTES = 65_536
"""A socket with more unsent is dropped. It reconnects, and is sent the table as it is by then."""
_NEVER_WAIT_BYTES = 2**30
HEARTBEAT_SECONDS: float = 15
"""A client that has been silent this long is pinged, and after as long again it is dropped."""
_PING = b"\x89\x00"

_encode = msgspec.json.Encoder().encode


class Sender:
    """Sends without waiting, so that a commit can be shown as it is heard of.

    aiohttp can only send from a coroutine, so this writes the frames itself: uncompressed text, by RFC 6455.
    Those of one turn of the loop, such as a play and the answer to its move, share one system call.
    """

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket, self._transport = socket, transport
        self._loop = asyncio.get_running_loop()
        self.has_heard = True
        """Whether anything has come from the client since the last heartbeat."""
        self._is_dropped = False
        self._frames = b""
        self._dropped = asyncio.Event()
        if not transport.is_closing():  # The client may have hung up since its hello.
            transport.set_write_buffer_limits(_NEVER_WAIT_BYTES)

    def send(self, message: object) -> None:
        if self._is_dropped:
            return
        if not self._frames:
            self._loop.call_soon(self._flush)
        if (length := len(text := _encode(message))) < 126:
            self._frames += b"\x81%c%b" % (length, text)
        elif length < 2**16:
            self._frames += b"\x81\x7e%b%b" % (length.to_bytes(2), text)
        else:
            self._frames += b"\x81\x7f%b%b" % (length.to_bytes(8), text)

    def _flush(self) -> None:
        transport, frames, self._frames = self._transport, self._frames, b""
        if not (transport.is_closing() or self._socket.closed):
            transport.write(frames)
            if transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
                transport.abort()

    def drop(self) -> None:
        self._is_dropped = True
        self._dropped.set()

    async def close_when_dropped(self) -> None:
        """Or when the client no longer answers. aiohttp's own heartbeat would leave a reference cycle."""
        self._beat(has_pinged=False)
        try:
            await self._dropped.wait()
        finally:
            self._heartbeat.cancel()
            await self._socket.close(code=WSCloseCode.TRY_AGAIN_LATER, drain=False)

    def _beat(self, has_pinged: bool) -> None:
        is_silent, self.has_heard = not self.has_heard, False
        if is_silent and has_pinged:
            self.drop()
        elif is_silent:
            self._frames += _PING
            self._flush()
        self._heartbeat = self._loop.call_later(HEARTBEAT_SECONDS, self._beat, is_silent)


class SocketSubscriber:
    def __init__(
        self, sender: Sender, person: Person, takes_plays: bool, takes_events: bool, keyring: Keyring | None
    ) -> None:
        self.person, self.takes_plays, self.takes_events = person, takes_plays, takes_events
        self._sender, self._keyring = sender, keyring
        self._table: TableView | None = None
        """While plays or their events are sent, only the rest of the table."""
        self._play: Play | None = None
        self._beside_events: dict[str, object] = {}

    @property
    def has_table(self) -> bool:
        return self._table is not None

    def show(
        self, view: TableView, news: list[HandEvents] | None, cache: HandViewCache | None, now: int
    ) -> None:
        cache = cache if self.takes_plays or self.takes_events else None
        table = cache.without_play(view) if cache else view
        has_missed = news is None and self.takes_events
        if cache and table == self._table and not has_missed:
            self.show_play(news[-1].disclosures if news else [], cache, now)
            return
        for each in news if news and self.takes_events and self._table else ():
            if told := told_to(each.hand_info.seat_of(self.person.id), each.disclosures):
                self._sender.send({"type": "events", "hand": each.hand_info.id, "events": told, "now": now})
        if table != self._table or has_missed:
            self._table, seat = table, view.hand.seat if view.hand else None
            if cache and self.takes_plays:
                self._play = cache.play(seat)
            elif cache:
                self._beside_events = cache.beside_events(seat)
            signed = acknowledging.of_table(self._keyring.signer, view) if self._keyring else []
            self._sender.send(replace(view, now=now, acknowledgements=signed))

    def show_play(self, news: list[Disclosure], cache: HandViewCache, now: int) -> None:
        if self._table is None or (hand := self._table.hand) is None:
            return
        if self.takes_events:
            told = told_to(hand.seat, news)
            message: dict[str, object] = {"type": "events", "hand": hand.id, "events": told, "now": now}
            if not self.takes_plays:
                earlier, self._beside_events = self._beside_events, cache.beside_events(hand.seat)
                for name, value in self._beside_events.items():
                    if value != earlier[name]:
                        message[name] = value
            if told or (not self.takes_plays and self._beside_events != earlier):
                self._sender.send(message)
        if self.takes_plays and (play := cache.play(hand.seat)) != self._play:
            self._play = play
            self._sender.send(replace(play, now=now))

    def deny(self, refusal: Refusal) -> None:
        self._sender.send(denial(refusal))
        self.drop()

    def drop(self) -> None:
        self._sender.drop()


def refusal_of(answer: Answer) -> dict[str, object] | None:
    return {"reason": answer.reason, "details": answer.details} if answer.refused else None


def denial(refusal: Refusal) -> dict[str, object]:
    return {"type": "denied", "refusal": refusal_of(Answer.of(refusal))}
