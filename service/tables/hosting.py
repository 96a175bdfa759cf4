"""A table's host: who deals, sets the terms and closes it, and who takes over from them."""

import math

from engine.refusal import Refusal
from service import league
from service.rooms.room import find_member
from service.tables.commands import Request
from service.tables.croupier import Croupier
from service.tables.table import TABLE_CLOCK

SILENCE_SECONDS = 60
"""After which anybody who sits in a lobby may take over from its host."""


def require_host(croupier: Croupier, request: Request) -> None:
    """Whoever may take the host's place does so by acting as one."""
    table, match, person = croupier.table, croupier.table.match, request.person.id
    if not (croupier.is_host(person) or request.is_admin):
        if league.is_barred(croupier.transaction, person):
            raise Refusal("barred")
        if table.host:
            _require_lapsed(croupier, person)
        table.host = person
    if match and table.status == "lobby" and person == table.host:
        match.host_seen = croupier.now


def hand_over(croupier: Croupier, successors: list[str]) -> None:
    """To the first of them who isn't barred, or else to nobody."""
    allowed = [each for each in successors if not league.is_barred(croupier.transaction, each)]
    croupier.table.host = next(iter(allowed), "")
    if croupier.table.match:
        croupier.table.match.host_seen = croupier.now


def host_name(croupier: Croupier) -> str | None:
    member = find_member(croupier.transaction, croupier.table.host) if croupier.table.host else None
    return member.name if member and member.name else None


def lapses_at(croupier: Croupier) -> int | None:
    """None outside a lobby."""
    table = croupier.table
    if table.match is None or table.status != "lobby":
        return None
    seen = table.match.host_seen
    since = max(table.clocks[TABLE_CLOCK].set_at, seen if seen <= croupier.now else 0)
    return since + croupier.parlour.pace.ms(SILENCE_SECONDS)


def _require_lapsed(croupier: Croupier, person: str) -> None:
    match, lapses, name = croupier.table.match, lapses_at(croupier), host_name(croupier) or "?"
    if match is None or lapses is None or not match.is_seated(person):
        raise Refusal("host_only", name=name)
    if croupier.now < lapses:
        raise Refusal("host_for_now", name=name, seconds=math.ceil((lapses - croupier.now) / 1000))
