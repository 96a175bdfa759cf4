"""What a mahjong table adds to a person's view."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from service.games.zhuoji import lobby, terms
from service.games.zhuoji.standings import Scorecard, Standing, scorecard, standings
from service.games.zhuoji.table import NEVER_PONG, MahjongCroupier, MahjongTable, Match
from service.games.zhuoji.turns import LEVELS, computer_of
from service.rooms.room import find_member
from service.tables.table import TABLE_CLOCK
from service.tables.views import TableView

_SHOWN_CLOCKS = ("lobby", "ready", "read", "answer")


class ChairView(Struct, frozen=True, gc=False):
    name: str | None
    computer: str | None
    total: int
    ready: bool
    auto: bool
    asked: bool
    """They have yet to accept the lobby's changed terms."""
    left: bool
    person: str | None


class MatchView(Struct, frozen=True, gc=False):
    stake: int
    hands: int
    played: int
    level: str
    stakes: tuple[int, ...]
    lengths: tuple[int, ...]
    levels: tuple[str, ...]
    seat_count: int
    seats: list[ChairView]
    departed: list[ChairView]
    seat: int | None
    never_pong: bool
    bank: int
    invitation: str | None
    rematch: str | None
    terms: int
    """The mark to send as the prompt of `join` and `fill`."""
    host_lapses: int | None
    """In a lobby, from when anybody who sits there may act as its host."""
    standings: list[Standing]
    """Once the match is over."""
    scorecard: Scorecard | None
    """Between hands, and at the end."""


class MahjongView(TableView, frozen=True, gc=False, kw_only=True, tag="table"):
    match: MatchView
    bank_offer: None = None
    last_bet: None = None
    """The socket's documented table has these two fields for both games."""


def views(
    croupier: MahjongCroupier, people: Sequence[str | None], shared: Sequence[TableView]
) -> Iterator[MahjongView]:
    table, match = croupier.table, croupier.table.match
    common = _match_view(croupier, match, shared[0].invitation if shared else None)
    for person, view in zip(people, shared, strict=True):
        member = find_member(croupier.transaction, person) if person else None
        seat = match.seat_of(person) if person else None
        own = replace(
            common,
            seat=seat,
            never_pong=bool(member and member.preferences.get(NEVER_PONG)),
            bank=countdown(table, seat)[1],
            standings=standings(match, person) if match.played and not table.is_open else [],
        )
        yield MahjongView(**asdict(view), match=own)


def countdown(table: MahjongTable, seat: int | None) -> tuple[int | None, int]:
    """When the viewer's countdown ends, and how much of it is their extra time."""
    clock, extra = table.clocks.get(TABLE_CLOCK), 0
    if seat is not None and seat in table.clocks:
        clock, extra = table.clocks[seat], table.match.chairs[seat].extra_time
    return clock.due if clock and clock.running and clock.kind in _SHOWN_CLOCKS else None, extra


def _match_view(croupier: MahjongCroupier, match: Match, invitation: str | None) -> MatchView:
    """As a stranger sees it."""
    chairs = [
        ChairView(
            chair.name or None,
            None if chair.person else computer_of(match, chair),
            chair.total,
            chair.ready,
            chair.auto,
            chair.asked,
            chair.left,
            chair.person,
        )
        for chair in (*match.chairs, *match.departed)
    ]
    return MatchView(
        stake=match.stake,
        hands=match.hands,
        played=match.played,
        level=match.level,
        stakes=terms.stakes(croupier),
        lengths=terms.LENGTHS,
        levels=tuple(LEVELS),
        seat_count=croupier.rules().seats if croupier.table.status == "lobby" else len(match.chairs),
        seats=chairs[: len(match.chairs)],
        departed=chairs[len(match.chairs) :],
        seat=None,
        never_pong=False,
        bank=0,
        invitation=invitation,
        rematch=match.rematch,
        terms=terms.mark(match),
        host_lapses=lobby.host_lapses(croupier),
        standings=[],
        scorecard=None if croupier.table.hand and not croupier.hand.entry_open else scorecard(match),
    )
