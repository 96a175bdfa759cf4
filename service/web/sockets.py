"""The live tables' sockets: who may open one, and which of them a commit concerns."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Struct

from engine.refusal import Refusal
from service import metrics
from service.services import Services
from service.store.connection import REDIS_TROUBLE
from service.store.store import Change
from service.throttle import Throttle
from service.web import clients, sessions
from service.web.connection import Connection, decoded, deny

MAX_MESSAGE_BYTES = 4096
MAX_SOCKETS_PER_PERSON = 8
MAX_STRANGERS_PER_ADDRESS = 200
"""Sockets that have yet to say hello."""
MESSAGES_PER_SECOND = 10
MESSAGES_BURST = 40
_HELLO_SECONDS = 10
_HEARTBEAT_SECONDS = 20


class _Hello(Struct, tag="hello"):
    token: str
    table: str


_decode_hello = msgspec.json.Decoder(_Hello)


class Sockets:
    """This process's sockets, by room."""

    def __init__(self, services: Services) -> None:
        self._services, self._desk = services, services.desk
        self._by_room: defaultdict[str, set[Connection]] = defaultdict(set)
        self.open: set[web.WebSocketResponse] = set()
        self._per_person: Counter[str] = Counter()
        self._strangers: Counter[str] = Counter()
        self._throttle = Throttle(MESSAGES_PER_SECOND * services.parlour.pace.speed, MESSAGES_BURST)
        self._is_closing = False
        services.parlour.store.watchers.append(self._watch)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        client = clients.address(request)
        if self._strangers[client] >= MAX_STRANGERS_PER_ADDRESS:
            raise Refusal("too_fast")
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=2
        )
        await socket.prepare(request)
        self.open.add(socket)
        try:
            with suppress(ConnectionError, TimeoutError, *REDIS_TROUBLE), metrics.SOCKETS.track_inprogress():
                await self._attend(socket, client)
        finally:
            self.open.discard(socket)
        return socket

    async def close_all(self, _app: web.Application) -> None:
        self._is_closing = True
        await asyncio.gather(*(socket.close(code=WSCloseCode.SERVICE_RESTART) for socket in self.open))

    async def _attend(self, socket: web.WebSocketResponse, client: str) -> None:
        try:
            with _counted(self._strangers, client):
                message = await asyncio.wait_for(socket.receive(), _HELLO_SECONDS)
            hello = decoded(_decode_hello, message.data if message.type is WSMsgType.TEXT else "")
            session = await sessions.resume(self._services.parlour, hello.token)
            room = await self._desk.room_of(hello.table)
            (await self._desk.enter(hello.table, session.person, session.chat_instance)).accepted()
            if self._per_person[session.person.id] >= MAX_SOCKETS_PER_PERSON:
                raise Refusal("too_many_sockets", most=MAX_SOCKETS_PER_PERSON)
        except Refusal as refusal:
            await deny(socket, refusal)
            return
        await self._follow(
            room, Connection(self._services, socket, hello.table, session.person, self._throttle)
        )

    async def _follow(self, room: str, connection: Connection) -> None:
        person = connection.person.id
        self._by_room[room].add(connection)
        try:
            with _counted(self._per_person, person):
                await connection.run()
        finally:
            others = self._by_room[room] = self._by_room[room] - {connection}
            if not others:
                del self._by_room[room]
            if not self._is_closing and all(
                (o.person.id, o.table) != (person, connection.table) for o in others
            ):
                await connection.attend(in_app=False)

    def _watch(self, change: Change) -> None:
        for connection in self._by_room.get(change.room, ()):
            connection.stale.set()


@contextmanager
def _counted(counts: Counter[str], key: str) -> Iterator[None]:
    counts[key] += 1
    try:
        yield
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
