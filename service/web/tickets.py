"""Signed addresses for downloads, since Telegram's downloader sends no header of ours."""

import hmac
import re

from aiohttp import web

from engine.refusal import Refusal
from service import ids
from service.rooms import people
from service.rooms.people import Person
from service.texts import Texts
from service.web import files, sessions
from service.web.context import KEYRING, STORE

SECONDS = 300
_TICKET = re.compile(r"(\w+)-(\w+)-([0-9]{1,12})-(\w+)", re.ASCII)


def issue(request: web.Request, purpose: str, person: Person, room: str) -> str:
    claims = f"{person.id}-{room}-{request.app[STORE].pace.now() // 1000 + SECONDS}"
    return f"{claims}-{_signature(request, purpose, claims)}"


async def redeem(request: web.Request, purpose: str) -> tuple[Person, str]:
    """Whose the path's ticket is, and for which room. A stale one gets the text `<purpose>.expired`."""
    store = request.app[STORE]
    if parts := _TICKET.fullmatch(request.match_info["ticket"]):
        person_id, room, expiry, signature = parts.groups()
        is_ours = ids.same_token(signature, _signature(request, purpose, f"{person_id}-{room}-{expiry}"))
        is_valid = is_ours and store.pace.now() // 1000 < int(expiry)
        if is_valid and (person := await people.find(store.redis, person_id)):
            if not request.app[sessions.REQUESTS].allows(person.id):
                raise Refusal("too_fast")
            return person, room
    # Whoever follows a stale link is looking at a bare browser tab.
    raise web.HTTPForbidden(text=Texts(files.browser_language(request))(f"{purpose}.expired"))


def _signature(request: web.Request, purpose: str, claims: str) -> str:
    return hmac.digest(request.app[KEYRING].session_key, f"{purpose} {claims}".encode(), "sha256").hex()
