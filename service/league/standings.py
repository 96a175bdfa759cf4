"""One period's rankings as one person sees them, ready for the chat and the Mini App to draw."""

from msgspec import Struct

from service.league.bars import bars_on
from service.league.rankings import BOARDS, Board, Period, Rank, Rankings
from service.league.state import League, read_league
from service.rooms.room import load_room
from service.store.transaction import Transaction


class Row(Struct, frozen=True):
    place: int
    name: str | None
    chips: int
    you: bool
    medal: bool


class BoardView(Struct, frozen=True):
    board: Board
    text: str
    rows: list[Row]
    you: Row | None
    """For None a page shows the text `top.unplaced`, or `top.barred`."""


class PeriodView(Struct, frozen=True):
    period: Period
    text: str
    """A key, whose text takes `season`."""


class EventView(Struct, frozen=True):
    name: str | None
    """Without one, its title is the text `event.title.<game>`."""
    game: str
    ends: int
    running: bool


class Standings(Struct, frozen=True):
    period: Period
    periods: list[PeriodView]
    season: int
    event: EventView | None
    boards: list[BoardView]
    """Only those with somebody on them."""
    barred: bool


def standings(transaction: Transaction, person: str, period: Period | None) -> Standings:
    """The rankings of the period. If the room has no such period, the running event's or else the week's."""
    league = read_league(transaction)
    rankings = Rankings.of(transaction, load_room(transaction))
    event, running = league.event, league.running_event(transaction.now) is not None
    if period is None or period not in rankings.periods:
        period = "event" if running else "week"

    def row(rank: Rank) -> Row:
        return Row(rank.place, rank.name or None, rank.chips, rank.person == person, bool(rank.medal))

    boards = []
    for board in BOARDS:
        if leaders := rankings.leaders(period, board):
            own = rankings.rank_of(person, period, board)
            boards.append(
                BoardView(board, f"top.{board}", list(map(row, leaders)), row(own) if own else None)
            )
    return Standings(
        period=period,
        periods=[PeriodView(each, period_text(league, each)) for each in rankings.periods],
        season=league.season,
        event=EventView(event.name or None, event.game, event.ends, running) if event else None,
        boards=boards,
        barred="ranking" in bars_on(transaction, person),
    )


def period_text(league: League, period: Period) -> str:
    return "top.all_time" if period == "season" and league.season == 1 else f"top.{period}"
