"""Counts a hand, in the commit that seals it."""

from typing import Any

from engine.hand import Hand
from replays.summary import summarise
from service.league.rankings import Board, Rankings
from service.league.state import read_league
from service.rooms.room import Room
from service.store.transaction import Transaction
from service.tables.dossier import Dossier
from service.tables.table import Table


async def after_hand(
    transaction: Transaction, room: Room, table: Table, dossier: Dossier, hand: Hand[Any]
) -> None:
    winnings = {
        seat.person: summary.net
        for seat, summary in zip(dossier.seats, summarise(hand), strict=True)
        if seat.person and summary.played
    }
    board: Board = "computers" if any(seat.computer for seat in hand.seats) else "people"
    Rankings(transaction, room, await read_league(transaction)).add(table.game, board, winnings)
