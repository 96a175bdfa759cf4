"""Finished hands, found by the id in a link."""

from typing import NamedTuple

from redis.asyncio import Redis

from service import ids
from service.store import keys
from service.store.connection import call
from service.store.transaction import unpack
from service.tables.dossier import Dossier, dossier_address

LINK_LENGTH = ids.ID_LENGTH + ids.TOKEN_LENGTH
_NEIGHBOURS = 10
"""On each side. More than a match has hands."""


class Found(NamedTuple):
    dossier: Dossier
    named: bool
    """Which of the hand's two links was used. Nothing reached through the other may show a name."""

    @property
    def link(self) -> str:
        return self.dossier.link(named=self.named)

    @property
    def record(self) -> bytes:
        return self.dossier.record(named=self.named)


async def sealed(redis: Redis, hand: str) -> Dossier | None:
    data = await dossier_address(hand).fetch(redis) if ids.is_id(hand) else None
    dossier = None if data is None else unpack(data, Dossier)
    return dossier if dossier and dossier.sealed else None


async def find(redis: Redis, link: str) -> Found | None:
    """None alike for a wrong link and for a hand that is still running."""
    link = link.lower()
    dossier = await sealed(redis, link[: ids.ID_LENGTH])
    for named in (True, False):
        if dossier and ids.same_token(link, dossier.link(named=named)):
            return Found(dossier, named)
    return None


async def neighbours(redis: Redis, found: Found) -> list[Found]:
    """The finished hands around this one at its table, itself among them, by links of the same kind."""
    key = keys.table_hands(found.dossier.table)
    place = await call(redis, "LPOS", key, found.dossier.id, "RANK", -1)
    hands = await call(redis, "LRANGE", key, max(0, place - _NEIGHBOURS), place + _NEIGHBOURS)
    dossiers = [await sealed(redis, hand.decode()) for hand in hands]
    return [Found(dossier, found.named) for dossier in dossiers if dossier]
