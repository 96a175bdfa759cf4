"""A wallet's ledger as CSV, written for spreadsheets."""

import codecs
import csv
import io
import re
from collections.abc import AsyncIterator, Callable, Iterable

from redis.asyncio import Redis

from service.history.memberships import Membership
from service.records import archive
from service.records.links import Links
from service.rooms import wallets, zones
from service.rooms.people import Person
from service.rooms.wallets import Entry, Kind
from service.texts import Texts

BATCH = 200
_COLUMNS = ("time", "room", "kind", "chips", "balance", "replay")
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")
"""Where a cell would start one. Where decimals have a comma, Excel also starts a cell at each semicolon."""


async def ledger_csv(
    redis: Redis,
    links: Links,
    name_of: Callable[[Kind, str, Texts], str],
    person: Person,
    membership: Membership,
) -> AsyncIterator[bytes]:
    """The ledger in pieces, oldest entry first. Excel needs the byte order mark to read it as UTF-8."""
    texts, zone, room = Texts(person.language), membership.room.settings.zone, inert(membership.label)

    async def row(entry: Entry) -> tuple[object, ...]:
        hand_info = await archive.sealed(redis, entry.source) if entry.kind == "hand" else None
        link = (links.replay(hand_info.link()) or hand_info.link()) if hand_info else ""
        when = zones.local(entry.at, zone)
        return (
            f"{when:%Y-%m-%d %H:%M:%S}",
            room,
            name_of(entry.kind, entry.source, texts),
            entry.chips,
            entry.after,
            link,
        )

    yield codecs.BOM_UTF8 + csv_rows(
        [[texts(f"ledger.{column}", zone=zones.shown(zone)) for column in _COLUMNS]]
    )
    start = 0
    while entries := await wallets.entries(redis, membership.room.id, person.id, start, start + BATCH - 1):
        yield csv_rows([await row(entry) for entry in entries])
        start += len(entries)


def inert(text: str) -> str:
    """A person's text, which a spreadsheet won't take for a formula."""
    return _FORMULA.sub(r"\1'", text)


def csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode()
