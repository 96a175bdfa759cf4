"""Bearer tokens, which outlast a match. Cookies don't work inside Telegram Web's frame."""

import hmac
from typing import NamedTuple

from aiohttp import web

from engine.refusal import Refusal
from service import ids
from service.records.keyring import Keyring
from service.rooms import people
from service.rooms.people import Person
from service.store.store import Store
from service.throttle import Throttle
from service.web.context import KEYRING, STORE

LIFETIME_SECONDS = 24 * 3600
_CLOCK_SLACK_SECONDS = 2 * 3600
"""A clock that is put back by less than this signs nobody out."""
REQUESTS_PER_SECOND = 10
REQUESTS_BURST = 60
REQUESTS = web.AppKey("requests", Throttle)


class Session(NamedTuple):
    person: Person
    chat_instance: str | None
    """Of the chat from which the Mini App was opened."""


def issue(store: Store, keyring: Keyring, person: Person, chat_instance: str | None) -> str:
    claims = f"{person.id}.{store.pace.now() // 1000 + LIFETIME_SECONDS}.{chat_instance or ''}"
    return f"{claims}.{_signature(keyring, claims)}"


async def resume(store: Store, keyring: Keyring, token: str) -> Session:
    claims, _, signature = token.rpartition(".")
    if ids.same_token(signature, _signature(keyring, claims)):
        person_id, expiry, chat_instance = claims.split(".", 2)
        # One that was issued while the clock was far ahead would otherwise last until that date.
        is_current = 0 < int(expiry) - store.pace.now() // 1000 <= LIFETIME_SECONDS + _CLOCK_SLACK_SECONDS
        if is_current and (person := await people.find(store.redis, person_id)):
            return Session(person, chat_instance or None)
    raise Refusal("session_expired")


async def signed_in(request: web.Request) -> Person:
    return (await session_of(request)).person


async def session_of(request: web.Request, throttle: web.AppKey[Throttle] = REQUESTS) -> Session:
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    session = await resume(request.app[STORE], request.app[KEYRING], token)
    if not request.app[throttle].allows(session.person.id):
        raise Refusal("too_fast")
    return session


def _signature(keyring: Keyring, claims: str) -> str:
    message = b"session " + claims.encode(errors="replace")
    return hmac.digest(keyring.session_key, message, "sha256").hex()
