"""Who is of a room, and so may see its photos and hear its voices."""

from service.rooms import presence
from service.rooms.room import Room, find_member, load_room, room_address
from service.store.transaction import Transaction
from service.tables.table import Table, table_address


def is_member(transaction: Transaction, person: str) -> bool:
    """Whether they have a wallet here, and have neither left the group nor been erased."""
    member = find_member(transaction, person)
    return member is not None and not member.absent


def is_guest(transaction: Transaction, person: str) -> bool:
    """Whether they have been let in to one of the open tables, if only to watch."""
    tables = (transaction.load(table_address(table.id), Table) for table in load_room(transaction).tables)
    return any(person in table.guests for table in tables) and not presence.is_absent(transaction, person)


def room_of(transaction: Transaction, person: str) -> Room | None:
    """The room, if they are its owner, a member or a guest."""
    room = transaction.find(room_address(transaction.room), Room)
    is_theirs = room and (
        room.owner == person or is_member(transaction, person) or is_guest(transaction, person)
    )
    return room if is_theirs else None
