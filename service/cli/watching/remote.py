"""A server's public log, read over HTTP as any client of C2SP tlog-tiles would, and not yet checked."""

import asyncio
import re
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession

from replays.public_log import tiles
from replays.public_log.checkpoints import is_checkpoint
from replays.public_log.keys import ListedKey
from replays.public_log.merkle import HASH_BYTES, Span
from replays.public_log.tiles import Tile
from service.cli.records.keys import keys_in
from service.errors import SetupError
from service.records import pasted

_MOST_BYTES = 200_000
_ATTEMPTS = 5


class Unanswered(SetupError):
    """The log can't be read just now. That says nothing about its honesty."""


def server_of(url: str) -> str:
    """The server's address, from itself, its log's or a replay link."""
    text = pasted.plain(url).strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise SetupError(f"{url!r} is not a server's address, such as https://oyako.example")
    return f"{parts.scheme}://{parts.netloc.lower()}" + re.sub(r"/(log|r)(/.*)?$|/+$", "", parts.path)


class RemoteLog:
    """For one pass, as it keeps the tiles that it has fetched."""

    def __init__(self, http: ClientSession, server: str) -> None:
        self._http, self.server = http, server
        self._hashes: dict[Tile, bytes] = {}

    async def checkpoint(self) -> str:
        note = (await self._get("log/checkpoint")).decode(errors="replace")
        if not is_checkpoint(note):
            raise Unanswered(f"{self.server}/log/checkpoint is not a checkpoint")
        return note

    async def keys(self) -> list[ListedKey]:
        if listed := keys_in((await self._get("keys.json")).decode(errors="replace")):
            return listed
        raise Unanswered(f"{self.server}/keys.json lists no keys")

    async def is_playing(self) -> bool:
        """False only if the server itself says that play has stopped. A proxy may well hide /readyz."""
        status, _ = await self._fetch("readyz")
        return status != HTTPStatus.SERVICE_UNAVAILABLE

    async def bundle(self, tile: Tile) -> list[bytes]:
        entries = tiles.unbundle(await self._get(f"log/{tile.bundle_path}"))
        if len(entries) != tile.width:
            raise Unanswered(f"{self.server}/log/{tile.bundle_path} doesn't have {tile.width} entries")
        return entries

    async def nodes(self, spans: Sequence[Span], size: int) -> list[bytes]:
        for tile in tiles.tiles_for(spans, size) - self._hashes.keys():
            hashes = await self._get(f"log/{tile.path}")
            if len(hashes) != tile.width * HASH_BYTES:
                raise Unanswered(f"{self.server}/log/{tile.path} doesn't have {tile.width} hashes")
            self._hashes[tile] = hashes
        return [tiles.hash_of(span, size, self._hashes) for span in spans]

    async def _get(self, path: str) -> bytes:
        for _ in range(_ATTEMPTS):
            status, body = await self._fetch(path)
            if status != HTTPStatus.TOO_MANY_REQUESTS:
                break
            await asyncio.sleep(1)
        if status != HTTPStatus.OK:
            raise Unanswered(f"{self.server}/{path} answered {status}")
        return body

    async def _fetch(self, path: str) -> tuple[int, bytes]:
        body = b""
        try:
            async with self._http.get(f"{self.server}/{path}") as response:
                async for chunk in response.content.iter_any():
                    if len(body := body + chunk) > _MOST_BYTES:
                        raise Unanswered(f"{self.server}/{path} is larger than any part of a log")
                return response.status, body
        except (ClientError, TimeoutError, ValueError) as error:
            cause = str(error)[:200] or type(error).__name__
            raise Unanswered(f"can't reach {self.server} ({cause})") from None
