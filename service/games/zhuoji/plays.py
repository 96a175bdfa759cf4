"""Most commits at a mahjong table move only tiles and clocks. That part of a table's view is a play."""

from typing import Literal, Self

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from engine.zhuoji import State
from engine.zhuoji.view import Own
from engine.zhuoji.view_builder import ViewBuilder
from service.games.zhuoji.table import MahjongCroupier, MahjongTable
from service.games.zhuoji.view import MahjongView, countdown
from service.store.transaction import Commit, pack
from service.tables.views import Play, TableView

_encode = msgspec.json.Encoder().encode


class MahjongPlay(Play, frozen=True, gc=False, tag="play"):
    view: Raw
    """The hand as a spectator sees it, encoded once for all viewers."""
    own: Own | None
    deadline: int | None
    bank: int


class Plays:
    """Follows a hand from this process's commits, without reading the room, for as long as they are plays."""

    def __init__(self, table: MahjongTable, state: State, version: bytes) -> None:
        self._table, self._state, self._version = table, state, version
        self._fixed = _fixed(table)
        self._builder: ViewBuilder | None = None
        self._public = Raw()

    @classmethod
    def at(cls, croupier: MahjongCroupier) -> Self | None:
        """None unless a mahjong hand has been dealt."""
        if not croupier.table.hand or croupier.hand.entry_open:
            return None
        return cls(croupier.table, croupier.hand.state, croupier.transaction.version)

    def take_in(self, commit: Commit) -> Literal["play", "elsewhere", "lost"]:
        """What the commit is to this table. Once lost, a follower is of no more use."""
        table = _sole_table(commit)
        if table is None or commit.before != self._version:
            return "lost"
        self._version = commit.version
        if table.id != self._table.id:
            return "elsewhere"
        if table.hand is None or _fixed(table) != self._fixed:
            return "lost"
        self._table = table
        if log := commit.derived.get(table.hand):
            self._state = log.hand.state
        return "play"

    def play(self, seat: int | None) -> MahjongPlay:
        if self._builder is None or self._builder.state is not self._state:
            self._builder = ViewBuilder(self._state, self._builder)
            self._public = Raw(_encode(self._builder.public))
        own = None if seat is None else self._builder.own(seat)
        return MahjongPlay(self._public, own, *countdown(self._table, seat))

    def without_play(self, table: TableView) -> TableView:
        if table.hand is None or not isinstance(table, MahjongView):
            return table
        hand, match = replace(table.hand, view=None), replace(table.match, bank=0)
        return replace(table, deadline=None, hand=hand, match=match)


def _sole_table(commit: Commit) -> MahjongTable | None:
    """The table, if the commit changed nothing but it and its hand's log."""
    if len(commit.documents) != 1:
        return None
    (table,) = commit.documents.values()
    return table if isinstance(table, MahjongTable) and commit.derived.keys() <= {table.hand} else None


def _fixed(table: MahjongTable) -> bytes:
    """The stored table less what only a play shows, so that a new field counts as showing elsewhere."""
    return pack(replace(table, clocks={}, match=replace(table.match, prompt=None)))
