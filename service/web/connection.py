"""One person's socket to one table: commands in, and their view out whenever it changes."""

import asyncio
from contextlib import suppress
from typing import Annotated, TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.refusal import Refusal
from service.rooms import people
from service.rooms.people import Person
from service.services import Services
from service.store.answer import Answer, Once
from service.store.connection import REDIS_TROUBLE
from service.tables import commands
from service.tables.commands import Command, Request
from service.tables.croupier import Croupier
from service.tables.desk import admit
from service.tables.views import TableView, table_view
from service.tasks import Tasks
from service.throttle import Throttle

T = TypeVar("T")

SEND_SECONDS = 10
"""A socket that takes longer is dropped. It reconnects, and is sent the table as it is by then."""
_REPEAT_SECONDS = 900

_encode = msgspec.json.Encoder().encode


class _Ping(Struct, tag="ping"):
    pass


class _Order(Struct, tag="command"):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,36}\Z")]
    command: Command
    hand: str | None = None
    prompt: int | None = None


class _Unreadable(Struct):
    """As much of a bad message as is needed to answer it."""

    id: str | None = None


_decode_message: msgspec.json.Decoder[_Ping | _Order] = msgspec.json.Decoder(_Ping | _Order)
_decode_unreadable = msgspec.json.Decoder(_Unreadable)


class Connection:
    def __init__(
        self,
        services: Services,
        socket: web.WebSocketResponse,
        table: str,
        person: Person,
        throttle: Throttle,
    ) -> None:
        self.table, self.person = table, person
        self.stale = asyncio.Event()
        self._services, self._socket, self._throttle = services, socket, throttle
        self._shown: TableView | None = None
        self._showing = asyncio.Lock()

    async def run(self) -> None:
        await self.attend(in_app=True)
        self.stale.set()
        async with Tasks() as tasks:
            tasks.spawn(self._keep_showing())
            async for message in self._socket:
                if message.type is not WSMsgType.TEXT:
                    break
                await self._receive(message.data)

    async def attend(self, *, in_app: bool) -> None:
        person = await people.find(self._services.parlour.redis, self.person.id)
        if person:
            await self._services.desk.submit(
                self.table, Request(person, commands.Attend(in_app), in_app=True)
            )

    async def _keep_showing(self) -> None:
        try:
            with suppress(ConnectionError, TimeoutError, *REDIS_TROUBLE):
                while True:
                    await self.stale.wait()
                    await self._show()
        finally:
            await self._socket.close(code=WSCloseCode.TRY_AGAIN_LATER, drain=False)

    async def _show(self, *, fresh: bool = False) -> None:
        """Sends only a view that differs: a mere arrival would betray another seat's hidden move."""
        async with self._showing:
            if not (fresh or self.stale.is_set()):
                return
            self.stale.clear()
            try:
                view = await self._services.desk.read(self.table, self._look, fresh=fresh)
            except Refusal as refusal:
                await deny(self._socket, refusal)
                raise ConnectionAbortedError from None
            if view != self._shown:
                self._shown = view
                await _send(self._socket, replace(view, now=self._services.parlour.pace.now()))

    async def _look(self, croupier: Croupier) -> TableView:
        await admit(croupier, self.person, is_present=False)
        return await table_view(croupier, self.person.id, self._services.links.invitation(croupier.table))

    async def _receive(self, text: str) -> None:
        try:
            message = decoded(_decode_message, text)
            if not self._throttle.allows(self.person.id):
                raise Refusal("too_fast")
        except Refusal as refusal:
            with suppress(Refusal):
                order = decoded(_decode_unreadable, text).id
                await _send(
                    self._socket, {"type": "answer", "id": order, "refusal": _refusal(Answer.of(refusal))}
                )
            return
        if isinstance(message, _Ping):
            await self._show(fresh=True)
            await _send(self._socket, {"type": "pong", "now": self._services.parlour.pace.now()})
            return
        request = Request(self.person, message.command, message.hand, message.prompt, in_app=True)
        once = Once(f"s{self.person.id}{message.id}", _REPEAT_SECONDS)
        answer = await self._services.desk.submit(self.table, request, once)
        await self._show()
        await _send(self._socket, {"type": "answer", "id": message.id, "refusal": _refusal(answer)})


def decoded(decoder: msgspec.json.Decoder[T], text: str) -> T:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("bad_request", problem=str(error)[:200]) from None


def _refusal(answer: Answer) -> dict[str, object] | None:
    return {"reason": answer.reason, "details": answer.details} if answer.refused else None


async def _send(socket: web.WebSocketResponse, message: object) -> None:
    async with asyncio.timeout(SEND_SECONDS):
        await socket.send_frame(_encode(message), WSMsgType.TEXT)


async def deny(socket: web.WebSocketResponse, refusal: Refusal) -> None:
    await _send(socket, {"type": "denied", "refusal": _refusal(Answer.of(refusal))})
