"""A table's host: who deals, sets the terms and closes it, and who takes over from them."""

import math

from engine.refusal import Refusal
from service.rooms.room import find_member
from service.tables.commands import Request
from service.tables.croupier import Croupier, T


def require_host(croupier: Croupier[T], request: Request, lapses: int | None = None) -> None:
    """Somebody takes the host's place by acting as one, if it is vacant or the time `lapses` has come."""
    table, person = croupier.table, request.person.id
    if croupier.is_host(person) or request.is_admin:
        return
    if croupier.is_barred(person):
        raise Refusal("barred")
    if table.host and lapses is None:
        raise Refusal("host_only", name=host_name(croupier) or "?")
    if table.host and lapses and croupier.now < lapses:
        seconds = math.ceil((lapses - croupier.now) / 1000)
        raise Refusal("host_for_now", name=host_name(croupier) or "?", seconds=seconds)
    table.host = person


def hand_over(croupier: Croupier[T], successors: list[str]) -> None:
    """To the first of them who isn't barred, or else to nobody."""
    croupier.table.host = next((person for person in successors if not croupier.is_barred(person)), "")


def host_name(croupier: Croupier[T]) -> str | None:
    member = find_member(croupier.transaction, croupier.table.host) if croupier.table.host else None
    return member.name if member and member.name else None
