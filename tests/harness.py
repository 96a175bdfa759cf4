"""A running service as tests see it: from outside over HTTP, and from inside for its books."""

import asyncio
import secrets
from copy import deepcopy
from dataclasses import dataclass

from aiohttp import ClientSession, ClientWebSocketResponse

from service.rooms import directory, people, wallets
from service.rooms.index_job import Index
from service.rooms.room import Member, Room, edit_room, find_member, load_room
from service.sandbox import Sandbox
from service.server import Worker, listen, working
from service.settings import Settings
from service.store import keys
from service.store.answer import done
from service.store.transaction import unpack
from service.tables.messages import MESSAGE_JOBS
from service.web.application import SOCKETS

PATIENCE = 15
JOBS = (*MESSAGE_JOBS, Index)


@dataclass
class Site:
    """The web server, as the Mini App uses it."""

    origin: str
    sandbox: Sandbox
    http: ClientSession

    async def get(self, path, **options):
        async with self.http.get(path if "://" in path else self.origin + path, **options) as response:
            response.data = await response.read()
            return response

    async def post(self, path, token=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with self.http.post(self.origin + path, headers=headers, **options) as response:
            return response.status, await response.json()

    async def sign_in(self, person, chat=None):
        """By a direct link in `chat`, or else in the person's private chat."""
        launch = self.sandbox.launch(
            person, chat or self.sandbox.private(person), "https://t.me/oyako_bot?startapp"
        )
        status, body = await self.post("/api/session", json={"launch": launch.data})
        assert status == 200, body
        return body["token"]

    async def connect(self, person, table, chat=None, *, plays=True):
        token = await self.sign_in(person, chat)
        client = TableSocket(await self.http.ws_connect(f"{self.origin}/api/socket"))
        await client.socket.send_json({"type": "hello", "token": token, "table": table, "plays": plays})
        client.greeting = await client.receive()
        return client


def after_play(table, play):
    """The whole table, put together as docs/api.md says."""
    view, seat = deepcopy(play["view"]), table["hand"]["seat"]
    if own := dict(play["own"] or {}):
        view["seats"][seat] |= {"hand": own.pop("hand"), "drawn": own.pop("drawn")}
        view |= own | {"seat": seat}
    return table | {
        "now": play["now"],
        "deadline": play["deadline"],
        "hand": table["hand"] | {"view": view},
        "match": table["match"] | {"bank": play["bank"]},
    }


@dataclass
class TableSocket:
    socket: ClientWebSocketResponse
    table: dict | None = None
    greeting: dict | None = None

    async def receive(self):
        message = await self.socket.receive_json(timeout=PATIENCE)
        if message["type"] == "table":
            self.table = message
        elif message["type"] == "play":
            self.table = after_play(self.table, message)
        return message

    async def until(self, predicate, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while not (value := predicate(self.table)):
                await self.receive()
        return value

    async def send(self, kind, id=None, **values):
        """Returns the refusal's reason, or None."""
        hand, id = self.table["hand"] or {}, id or secrets.token_hex(8)
        about = {"hand": hand.get("id"), "prompt": hand.get("view", {}).get("prompt")}
        await self.socket.send_json(
            {"type": "command", "id": id, **about, "command": {"type": kind, **values}}
        )
        while (message := await self.receive()).get("id") != id:
            pass
        return message["refusal"] and message["refusal"]["reason"]


@dataclass
class Service(Site):
    worker: Worker

    @classmethod
    async def start(cls, stack, sandbox, redis_url, http, **options):
        listener = stack.enter_context(listen("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        sandbox.origin = sandbox.origin or origin
        settings = Settings(
            sandbox.token, **{"public_url": sandbox.origin, "telegram_api": sandbox.url, **options}
        )
        return cls(
            origin, sandbox, http, await stack.enter_async_context(working(settings, redis_url, listener))
        )

    @property
    def store(self):
        return self.worker.table_store.store

    @property
    def keyring(self):
        return self.worker.keyring

    @property
    def sockets(self):
        return self.worker.app[SOCKETS]

    async def room_id(self, chat):
        if chat.is_private:
            return (await people.find_user(self.store.redis, chat.id)).room
        return await directory.room_id(self.store, chat.id)

    async def room(self, chat):
        return await self.store.read(await self.room_id(chat), load_room)

    async def table_id(self, chat):
        """Of the room's newest open table."""
        return (await self.room(chat)).tables[-1].id

    async def member(self, person, chat):
        known = await people.find_user(self.store.redis, person.id)
        return await self.store.read(await self.room_id(chat), lambda t: find_member(t, known.id))

    async def set_chips(self, person, chat, chips):
        known = await people.meet(self.store.redis, person.id, person.name, person.language)
        await set_chips(self.store, await self.room_id(chat), known, chips)

    async def set_timers(self, chat, **seconds):
        """Founds the group's room if need be."""
        room = await directory.group_room(self.store, chat.id, chat.title, "en")

        def change(transaction):
            edit_room(transaction).settings.timers.update(seconds)
            return done()

        await self.store.transact(room.id, change)


async def set_chips(store, room, person, chips):
    def change(transaction):
        member = wallets.enrol(transaction, person)
        wallets.transfer(transaction, member, chips - member.chips, "daily", "")
        return done()

    await store.transact(room, change)


async def balanced_books(redis, room):
    """The members by name, having checked that the room sums to zero and each wallet to its ledger."""
    stored = await redis.hgetall(keys.room(room))
    members = [unpack(data, Member) for field, data in stored.items() if field.startswith(b"member:")]
    assert unpack(stored[b"room"], Room).house + sum(member.chips for member in members) == 0
    for member in members:
        assert member.balance >= 0
        assert sum(entry.chips for entry in await wallets.entries(redis, room, member.person)) == member.chips
    return {member.name: member for member in members}
