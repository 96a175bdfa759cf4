"""Most commits at a mahjong table move only tiles and clocks. That part of a table's view is a play."""

from typing import Self

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from engine.zhuoji import State
from engine.zhuoji.sight import Sight
from engine.zhuoji.view import Own
from service.store.transaction import Commit, pack
from service.tables.croupier import Croupier
from service.tables.table import Table
from service.tables.views import TableView, countdown

_encode = msgspec.json.Encoder().encode


class Play(Struct, frozen=True, gc=False, tag="play"):
    view: Raw
    """A spectator's, as JSON."""
    own: Own | None
    deadline: int | None
    bank: int
    now: int = 0


def without_play(table: TableView) -> TableView:
    """What a play leaves as it is."""
    if table.hand is None or table.match is None:
        return table
    hand, match = replace(table.hand, view=None), replace(table.match, bank=0)
    return replace(table, deadline=None, hand=hand, match=match)


def sole_table(commit: Commit) -> Table | None:
    """The table, if the commit changed nothing but it and its hand's log."""
    if len(commit.documents) != 1:
        return None
    (table,) = commit.documents.values()
    return table if isinstance(table, Table) and commit.derived.keys() <= {table.hand} else None


class Follower:
    """Follows a hand from this process's commits, without reading the room, for as long as they are plays."""

    def __init__(self, table: Table, state: State, version: bytes) -> None:
        self._table, self._fixed, self._version = table, _fixed(table), version
        self._sight = Sight(state)
        self._view = Raw(_encode(self._sight.public))

    @classmethod
    def at(cls, croupier: Croupier) -> Self | None:
        """None unless a mahjong hand has been dealt."""
        if not (croupier.table.match and croupier.table.hand) or croupier.hand.entry_open:
            return None
        return cls(croupier.table, croupier.hand.state, croupier.transaction.version)

    def follows(self, commit: Commit, table: Table) -> bool:
        """Takes in a commit that changed only `table`. False if one was missed, or this is no play."""
        if commit.before != self._version:
            return False
        self._version = commit.version
        if table.id != self._table.id:
            return True
        if table.hand is None or _fixed(table) != self._fixed:
            return False
        self._table = table
        if log := commit.derived.get(table.hand):
            self._sight = Sight(log.hand.state, self._sight)
            self._view = Raw(_encode(self._sight.public))
        return True

    def play(self, seat: int | None) -> Play:
        own = None if seat is None else self._sight.own(seat)
        return Play(self._view, own, *countdown(self._table, seat))


def _fixed(table: Table) -> bytes:
    return pack(replace(table, clocks={}, match=table.match and replace(table.match, prompt=None)))
