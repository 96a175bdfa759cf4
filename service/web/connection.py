"""One person's socket to one table: it takes their commands, and subscribes to the table's feed."""

import asyncio
import functools
import operator
from typing import Annotated, TypeVar

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Meta, Struct

from engine.refusal import Refusal
from replays.acknowledgements import acknowledge
from service.records.keyring import Keyring
from service.rooms import people
from service.rooms.people import Person
from service.store.answer import Answer, IdempotencyKey
from service.tables import commands
from service.tables.commands import Command, Request
from service.tables.table_store import TableStore
from service.talk import lines, mutes
from service.tasks import Tasks
from service.throttle import Throttle
from service.web.sending import Sender, SocketSubscriber, refusal_of
from service.web.table_feed import TableFeed
from service.web.talk_feed import Attendee, Greeting, TalkFeed

T = TypeVar("T")

_OPEN = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)
_REPEAT_SECONDS = 900
_FLOOD_PAUSE_SECONDS = 0.01


class _Ping(Struct, tag="ping"):
    pass


class _Here(Struct, tag="here"):
    """The page is in view. It gets no answer."""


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
def _message_decoder(kinds: tuple[type[Command], ...]) -> msgspec.json.Decoder[_Ping | _Here | _Order]:
    order = msgspec.defstruct(
        "Order", [("command", functools.reduce(operator.or_, kinds))], bases=(_Order,), tag="command"
    )
    return msgspec.json.Decoder(_Ping | _Here | order)


class Connection:
    def __init__(
        self,
        table_store: TableStore,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        feed: TableFeed,
        talk: TalkFeed,
        person: Person,
        throttle: Throttle,
        *,
        takes_plays: bool,
        takes_events: bool,
        takes_talk: bool,
        keyring: Keyring | None,
    ) -> None:
        """With a `keyring`, it signs what it acknowledges."""
        self.table, self.person = feed.table, person
        self._table_store, self._feed, self._throttle = table_store, feed, throttle
        self._decoder = _message_decoder(tuple(table_store.flows.commands.values()))
        self._socket, self._sender = socket, Sender(socket, transport)
        self._subscriber = SocketSubscriber(self._sender, person, takes_plays, takes_events, keyring)
        self._keyring = keyring
        self._talk, self._takes_talk = talk, takes_talk

    async def run(self) -> None:
        await self.attend(in_app=True)
        async with Tasks() as tasks:
            tasks.spawn(self._sender.close_when_dropped())
            self._feed.subscribers.add(self._subscriber)
            try:
                await self._refresh()
                with self._talk.attending(attendee := await self._join_talk()):
                    await self._read(attendee)
            finally:
                self._feed.subscribers.remove(self._subscriber)

    async def attend(self, *, in_app: bool) -> None:
        person = await people.find(self._table_store.store.redis, self.person.id)
        if person:
            await self._table_store.submit(self.table, Request(person, commands.Attend(in_app), in_app=True))

    async def _join_talk(self) -> Attendee:
        table_store, room = self._table_store, await self._table_store.room_of(self.table)
        if not self._takes_talk:
            return Attendee(self.person.id, room, self.table, None)
        flow = await table_store.read(self.table, table_store.flows.of, fresh=False)
        muted = await mutes.muted_by(table_store.store.redis, self.person.id)
        self._sender.send(Greeting(self.person.id, lines.phrases_of([flow]), lines.EMOTES, muted))
        return Attendee(self.person.id, room, self.table, self._sender.send)

    async def _read(self, attendee: Attendee) -> None:
        while (message := await self._socket.receive()).type in _OPEN:
            self._sender.has_heard = True
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                await self._receive(message.data, attendee)

    async def _refresh(self) -> None:
        try:
            await self._feed.refresh()
        except Refusal:
            self._sender.drop()

    async def _receive(self, text: str | bytes, attendee: Attendee) -> None:
        try:
            if not self._throttle.allows(self.person.id):
                # Messages that have already arrived are read without a pause, and would keep the loop.
                await asyncio.sleep(_FLOOD_PAUSE_SECONDS)
                raise Refusal("too_fast")
            message = decoded(self._decoder, text)
        except Refusal as refusal:
            self._sender.send(
                {"type": "answer", "id": _id_of(text), "refusal": refusal_of(Answer.of(refusal))}
            )
            return
        if isinstance(message, _Here):
            self._talk.hear_from(attendee)
            return
        if isinstance(message, _Ping):
            await self._refresh()
            self._sender.send({"type": "pong", "now": self._table_store.store.pace.now()})
            return
        request = Request(self.person, message.command, message.hand, message.prompt, in_app=True)
        once = IdempotencyKey(f"s{self.person.id}{message.id}", _REPEAT_SECONDS)
        answer = await self._table_store.submit(
            self.table, request, once, is_stated=self._keyring is not None
        )
        await self._feed.catch_up()
        reply: dict[str, object] = {"type": "answer", "id": message.id, "refusal": refusal_of(answer)}
        if self._keyring and answer.statement:
            reply["acknowledgement"] = acknowledge(self._keyring.signer, answer.statement)
        self._sender.send(reply)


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
