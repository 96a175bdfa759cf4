"""Counts a hand, in the commit that seals it."""

from typing import Any

from engine.hand import Hand
from replays.summary import Summary, summarise
from service.league.days import today
from service.league.rankings import Board, Rankings
from service.league.rewards import Played, Reward, load_career
from service.league.state import read_league
from service.rooms import wallets
from service.rooms.room import Room, load_member
from service.store.transaction import Transaction
from service.tables.dossier import Dossier
from service.tables.table import Table


async def after_hand(
    transaction: Transaction, room: Room, table: Table, dossier: Dossier, hand: Hand[Any]
) -> dict[str, list[Reward]]:
    """Ranks the hand and pays its rewards. Returns those, by person, for the table to announce."""
    seats = players(dossier, hand)
    board: Board = "computers" if any(seat.computer for seat in hand.seats) else "people"
    rankings = Rankings(transaction, room, await read_league(transaction))
    rankings.add(table.game, board, {person: seat.net for person, seat in seats.items()})

    day, open_tables = await today(transaction, room), {listed.id for listed in room.tables}
    earned = {}
    for person, seat in seats.items():
        career, member = await load_career(transaction, person), await load_member(transaction, person)
        earned[person] = career.earn(Played(room.id, table.id, table.game, day, seat))
        for reward in earned[person]:
            wallets.transfer(transaction, room, member, reward.chips, reward.kind, reward.source)
        career.forget_the_past(open_tables)
    return earned


def players(dossier: Dossier, hand: Hand[Any]) -> dict[str, Summary]:
    """The people who had a result in a finished hand."""
    seats = zip(dossier.seats, summarise(hand), strict=True)
    return {occupant.person: seat for occupant, seat in seats if occupant.person and seat.played}
