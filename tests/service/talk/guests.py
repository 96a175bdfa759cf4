"""Somebody in the Mini App, as far as talk goes."""

import asyncio
from base64 import b64decode

from service.rooms import people
from tests.harness import PATIENCE


class Guest:
    @classmethod
    async def of(cls, service, person, chat=None):
        guest = cls()
        guest.service, guest.token = service, await service.sign_in(person, chat)
        guest.id = (await people.find_user(service.store.redis, person.id)).id
        return guest

    async def open(self, table):
        self.table, self.socket = (
            table,
            await self.service.http.ws_connect(f"{self.service.origin}/api/socket"),
        )
        await self.socket.send_json({"type": "hello", "token": self.token, "table": table, "talk": True})
        self.greeting = await self.next("talk")
        return self

    async def next(self, kind, **fields):
        async with asyncio.timeout(PATIENCE):
            while (
                not ({"type": kind} | fields).items() <= (message := await self.socket.receive_json()).items()
            ):
                pass
        return message

    async def sees_online(self, *guests):
        await self.next("online", people=sorted(guest.id for guest in guests))

    async def say(self, line):
        """The refusal's reason, or None."""
        _, body = await self.service.post(f"/api/tables/{self.table}/say", self.token, json={"line": line})
        return body.get("reason")

    async def get(self, path, **headers):
        return await self.service.get(path, headers={"Authorization": f"Bearer {self.token}", **headers})

    async def photo(self, room, person):
        jpeg = (await (await self.get(f"/api/rooms/{room}/photos/{person}")).json())["jpeg"]
        return jpeg and b64decode(jpeg)

    async def voices(self, room, owner):
        notes = (await (await self.get(f"/api/rooms/{room}/voices/{owner}")).json())["mp3"]
        return {line: b64decode(mp3) for line, mp3 in notes.items()}
