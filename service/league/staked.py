"""The hands that a ranking must wait for: their stakes are locked, and their results aren't in."""

from service.rooms.room import Room
from service.store.transaction import Transaction
from service.tables.dossier import Dossier, dossier_address
from service.tables.table import Table, table_address


async def staked_hands(transaction: Transaction, room: Room, game: str | None = None) -> list[Dossier]:
    listed = (table.id for table in room.tables if game in (None, table.game))
    tables = [await transaction.load(table_address(table), Table) for table in listed]
    running = [await transaction.load(dossier_address(table.hand), Dossier) for table in tables if table.hand]
    return [dossier for dossier in running if dossier.locked is not None]
