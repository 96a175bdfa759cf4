"""Saying a phrase or an emote to a table."""

import math
from typing import Any

from engine.refusal import Refusal
from service.rooms.people import Person
from service.rooms.room import find_member
from service.store.connection import Script
from service.tables.admission import admit
from service.tables.croupier import Croupier
from service.tables.table_store import TableStore
from service.talk import channel, keys, lines

BURST = 3
GAP_SECONDS = 6
"""After a burst, one phrase or emote in this time, counted over all tables and workers."""

_SPEND = Script(__file__, "allowance.lua")


async def say(table_store: TableStore, table: str, person: Person, line: str) -> None:
    def name_at_table(croupier: Croupier[Any]) -> str:
        admit(croupier, person.id, is_present=False)
        if line not in (*lines.phrases_of([table_store.flows.of(croupier)]), *lines.EMOTES):
            raise Refusal("bad_request", problem="this table has no such phrase or emote")
        if not croupier.table.has_place_for(person.id) or croupier.is_barred(person.id):
            raise Refusal("only_players_talk")
        member = find_member(croupier.transaction, person.id)
        return member.name if member else person.name

    name, store = await table_store.read(table, name_at_table), table_store.store
    if wait := await _SPEND(store.redis, [keys.said(person.id)], store.pace.ms(GAP_SECONDS), BURST):
        raise Refusal("talking_too_fast", seconds=math.ceil(wait / 1000))
    await channel.publish(store, channel.Said(table, person.id, name, line))
