"""Counts a hand, in the commit that seals it."""

from typing import Any

from engine.hand import Hand
from replays.games import summarise
from replays.summary import Summary
from service.league.bars import recognise
from service.league.days import Calendar, edit_calendar, settle_today
from service.league.rankings import Board, Rankings, Tally
from service.league.rewards import Played, Reward, edit_career
from service.league.state import edit_league
from service.records.hand_info import HandInfo
from service.rooms import wallets
from service.rooms.room import Room, edit_member
from service.store.transaction import Transaction
from service.tables.table import Table

UNRANKED_LEVEL = "easy"
"""Of computers. Ordinary play beats them, so a ranking would only count who had played them longest."""


def after_hand(
    transaction: Transaction, room: Room, table: Table, hand_info: HandInfo, hand: Hand[Any]
) -> dict[str, list[Reward]]:
    """Ranks the hand and pays its rewards. Returns those, by person, for the table to announce."""
    seats, day, calendar = (
        players(hand_info, hand),
        settle_today(transaction, room),
        edit_calendar(transaction),
    )
    hand_info.era = len(calendar.eras) - 1
    if board := _board(table):
        winnings = {person: seat.net for person, seat in seats.items()} | _stand_ins_results(table, hand)
        _rank(transaction, table.game, hand_info, calendar, board, winnings)

    open_tables = {listed.id for listed in room.tables}
    earned = {}
    for person, seat in seats.items():
        career, member = edit_career(transaction, person), edit_member(transaction, person)
        earned[person] = career.earn(Played(room.id, table.id, table.game, day, seat))
        for reward in earned[person]:
            wallets.transfer(transaction, member, reward.chips, reward.kind, reward.source)
        career.forget_the_past(open_tables, day.date)
    return earned


def players(hand_info: HandInfo, hand: Hand[Any]) -> dict[str, Summary]:
    """The people who had a result in a finished hand."""
    seats = zip(hand_info.seats, summarise(hand), strict=True)
    return {occupant.person: seat for occupant, seat in seats if occupant.person and seat.played}


def _board(table: Table) -> Board | None:
    """By who began the match. A computer that took over from somebody doesn't change it."""
    match = table.match
    if match is None or len(match.chairs) <= len(match.people) + len(match.departed):
        return "people"
    return None if match.level == UNRANKED_LEVEL else "computers"


def _stand_ins_results(table: Table, hand: Hand[Any]) -> dict[str, int]:
    """By the person who left, whose ranking takes them, so that leaving freezes no lead."""
    seats = zip(table.match.chairs if table.match else (), hand.net, strict=False)
    return {chair.stands_in_for: chips for chair, chips in seats if chair.stands_in_for}


def _rank(
    transaction: Transaction,
    game: str,
    hand_info: HandInfo,
    calendar: Calendar,
    board: Board,
    winnings: dict[str, int],
) -> None:
    """In the week, season and event in which the stakes locked, so that stalling gains nothing."""
    league, locked = edit_league(transaction), hand_info.locked or transaction.now
    for person in winnings:
        recognise(transaction, person)
    is_last_seasons = league.ending_season and hand_info.id in league.ending_season.hands
    tallies: list[Tally] = ["last_season"] if is_last_seasons else ["week", "season"]
    if league.event and league.event.game == game and league.event.counts(hand_info.id, locked):
        tallies.append("event")
    Rankings(transaction, league, calendar.day_at(locked).date).add(tallies, board, winnings)
