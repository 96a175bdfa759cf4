"""One person's socket to one table: commands in, and their view out whenever it changes."""

import asyncio
import functools
import operator
from typing import Annotated, TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.refusal import Refusal
from service.rooms import people
from service.rooms.people import Person
from service.store.answer import Answer, IdempotencyKey
from service.tables import commands
from service.tables.commands import Command, Request
from service.tables.table_store import TableStore
from service.tables.views import HandViewCache, Play, TableView
from service.tasks import Tasks
from service.throttle import Throttle
from service.web.table_feed import TableFeed

T = TypeVar("T")

MAX_BACKLOG_BYTES = 65_536
"""A socket with more unsent is dropped. It reconnects, and is sent the table as it is by then."""
_NEVER_WAIT_BYTES = 2**30
_REPEAT_SECONDS = 900
_FLOOD_PAUSE_SECONDS = 0.01

_encode = msgspec.json.Encoder().encode


class _Ping(Struct, tag="ping"):
    pass


class _Order(Struct, tag="command"):
    """`_message_decoder` narrows its command to those of the games that are played."""

    id: Annotated[str, Meta(pattern=r"^[\w-]{1,36}\Z")]
    command: Command
    hand: str | None = None
    prompt: int | None = None


class _Unreadable(Struct):
    """As much of a bad message as is needed to answer it."""

    id: str | None = None


_decode_unreadable = msgspec.json.Decoder(_Unreadable)


@functools.cache
def _message_decoder(kinds: tuple[type[Command], ...]) -> msgspec.json.Decoder[_Ping | _Order]:
    order = msgspec.defstruct(
        "Order", [("command", functools.reduce(operator.or_, kinds))], bases=(_Order,), tag="command"
    )
    return msgspec.json.Decoder(_Ping | order)


class Connection:
    def __init__(
        self,
        table_store: TableStore,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        feed: TableFeed,
        person: Person,
        throttle: Throttle,
        takes_plays: bool,
    ) -> None:
        self.table, self.person, self.takes_plays = feed.table, person, takes_plays
        self._table_store, self._feed, self._throttle = table_store, feed, throttle
        self._decoder = _message_decoder(tuple(table_store.flows.commands.values()))
        self._socket, self._transport = socket, transport
        self._shown: TableView | None = None
        self._play: Play | None = None
        """While plays are sent, the latest. `_shown` is then only the rest of the table."""
        self._dropped = asyncio.Event()
        if not transport.is_closing():  # The client may have hung up since its hello.
            transport.set_write_buffer_limits(_NEVER_WAIT_BYTES)

    async def run(self) -> None:
        await self.attend(in_app=True)
        async with Tasks() as tasks:
            tasks.spawn(self._close_when_dropped())
            self._feed.subscribers.add(self)
            try:
                await self._refresh()
                async for message in self._socket:
                    if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                        break
                    await self._receive(message.data)
            finally:
                self._feed.subscribers.remove(self)

    async def attend(self, *, in_app: bool) -> None:
        person = await people.find(self._table_store.store.redis, self.person.id)
        if person:
            await self._table_store.submit(self.table, Request(person, commands.Attend(in_app), in_app=True))

    async def show(self, sight: TableView | Refusal, cache: HandViewCache | None, now: int) -> None:
        """Sends only what differs: a mere arrival would betray another seat's hidden move."""
        if isinstance(sight, Refusal):
            await self._send(_denial(sight))
            self.drop()
            return
        cache = cache if self.takes_plays else None
        shown = cache.without_play(sight) if cache else sight
        if shown != self._shown:
            self._shown = shown
            self._play = cache.play(_seat(sight)) if cache else None
            await self._send(replace(sight, now=now))
        elif cache:
            await self.show_play(cache, now)

    async def show_play(self, cache: HandViewCache, now: int) -> None:
        if self._shown and self._play and (play := cache.play(_seat(self._shown))) != self._play:
            self._play = play
            await self._send(replace(play, now=now))

    def drop(self) -> None:
        self._dropped.set()

    async def _close_when_dropped(self) -> None:
        try:
            await self._dropped.wait()
        finally:
            await self._socket.close(code=WSCloseCode.TRY_AGAIN_LATER, drain=False)

    async def _refresh(self) -> None:
        try:
            await self._feed.refresh(self)
        except Refusal:
            self.drop()

    async def _send(self, message: object) -> None:
        if self._transport.is_closing() or self._dropped.is_set():
            return
        try:
            await self._socket.send_frame(_encode(message), WSMsgType.TEXT)
        except ConnectionError:
            self.drop()
        if self._transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            self._transport.abort()

    async def _receive(self, text: str | bytes) -> None:
        try:
            if not self._throttle.allows(self.person.id):
                # Messages that have already arrived are read without a pause, and would keep the loop.
                await asyncio.sleep(_FLOOD_PAUSE_SECONDS)
                raise Refusal("too_fast")
            message = decoded(self._decoder, text)
        except Refusal as refusal:
            await self._send({"type": "answer", "id": _id_of(text), "refusal": _refusal(Answer.of(refusal))})
            return
        if isinstance(message, _Ping):
            await self._refresh()
            await self._send({"type": "pong", "now": self._table_store.store.pace.now()})
            return
        request = Request(self.person, message.command, message.hand, message.prompt, in_app=True)
        once = IdempotencyKey(f"s{self.person.id}{message.id}", _REPEAT_SECONDS)
        answer = await self._table_store.submit(self.table, request, once)
        await self._feed.catch_up()
        await self._send({"type": "answer", "id": message.id, "refusal": _refusal(answer)})


def decoded(decoder: msgspec.json.Decoder[T], text: str | bytes) -> T:
    if isinstance(text, bytes):
        raise Refusal("bad_request", problem="a message is JSON in a text frame")
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("bad_request", problem=str(error)[:200]) from None


def _id_of(text: str | bytes) -> str | None:
    try:
        return decoded(_decode_unreadable, text).id
    except Refusal:
        return None


def _seat(table: TableView) -> int | None:
    return table.hand.seat if table.hand else None


def _refusal(answer: Answer) -> dict[str, object] | None:
    return {"reason": answer.reason, "details": answer.details} if answer.refused else None


def _denial(refusal: Refusal) -> dict[str, object]:
    return {"type": "denied", "refusal": _refusal(Answer.of(refusal))}


async def deny(socket: web.WebSocketResponse, refusal: Refusal) -> None:
    await socket.send_frame(_encode(_denial(refusal)), WSMsgType.TEXT)
