"""People's Telegram photos. They are fetched when somebody looks, and kept only as a cache."""

import asyncio
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from service.botapi.client import Client
from service.botapi.errors import CallFailed, Refused
from service.rooms import people
from service.store.connection import call
from service.store.store import Store
from service.store.transaction import pack, unpack
from service.talk import keys

FRESH_SECONDS = 300
"""After this, Telegram is asked whether the photo has been changed or hidden."""
OWN_FRESH_SECONDS = 10
"""For its owner, who has perhaps just changed it and come to look."""
_RETRY_SECONDS = 30
_KEPT_SECONDS = 24 * 3600
"""From when Telegram last answered, so that an outage keeps no hidden photo on show for longer."""
_MAX_BYTES = 64 * 1024


class Photo(Struct, frozen=True, array_like=True):
    asked: int = 0
    fresh_for: int = 0
    """In milliseconds from `asked`."""
    unique_id: str = ""
    jpeg: bytes | None = None


class Photos:
    def __init__(self, store: Store, client: Client) -> None:
        self._redis, self._pace, self._client = store.redis, store.pace, client
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def jpeg_of(self, person: str, *, is_own: bool) -> bytes | None:
        """None if they have no photo that Telegram shows to the bot."""
        # Everybody at a table asks for a newcomer's photo at once, and one of them fetches it.
        async with self._locks.setdefault(person, asyncio.Lock()):
            stored = await call(self._redis, "GET", keys.photo(person))
            photo = unpack(stored, Photo) if stored else Photo()
            fresh_for = min(photo.fresh_for, self._pace.ms(OWN_FRESH_SECONDS)) if is_own else photo.fresh_for
            if 0 <= self._pace.now() - photo.asked < fresh_for:
                return photo.jpeg
            return await self._refresh(person, photo)

    async def _refresh(self, person: str, known: Photo) -> bytes | None:
        if (found := await people.find(self._redis, person)) is None:
            return None
        key = keys.photo(person)
        try:
            photo, seconds, is_answered = await self._fetch(found.user, known), FRESH_SECONDS, True
        except CallFailed:
            photo, seconds, is_answered = known, _RETRY_SECONDS, False
        photo = replace(photo, asked=self._pace.now(), fresh_for=self._pace.ms(seconds))
        if is_answered or photo.jpeg is None:
            await call(self._redis, "SET", key, pack(photo), "EX", _KEPT_SECONDS)
        else:
            await call(self._redis, "SET", key, pack(photo), "XX", "KEEPTTL")
        if await people.find(self._redis, person) is None:  # They were erased meanwhile.
            await call(self._redis, "DEL", key)
            return None
        return photo.jpeg

    async def _fetch(self, user: int, known: Photo) -> Photo:
        try:
            if (file := await self._client.profile_photo(user)) is None:
                return Photo()
            if file.unique_id == known.unique_id:
                return known
            data = await self._client.download(file.id, _MAX_BYTES)
        except Refused:
            return Photo()
        return Photo(unique_id=file.unique_id, jpeg=data if data.startswith(b"\xff\xd8\xff") else None)
