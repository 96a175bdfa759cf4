"""Going on from data that went back in time, by a failover or a restore.

A hand that is running in such data may since have ended and shown its secret, so that its dice and tiles are
known. It is cancelled, what it held goes back, the players are told, and a fresh hand opens.
"""

from functools import partial

from service import ids
from service.ids import PARTITIONS
from service.parlour import Parlour
from service.store import keys
from service.store.answer import Answer, done
from service.store.connection import call
from service.store.job_queue import Urgency
from service.store.transaction import Transaction, unpack
from service.tables import matches, rounds
from service.tables.croupier import Croupier
from service.tables.table import Table, table_address


async def after_rollback(parlour: Parlour, partition: str) -> None:
    tables = await _open_tables(parlour, partition)
    for table in tables:
        (
            await parlour.store.recover(table.room, partial(cancel_at_table, parlour, table.id, "rollback"))
        ).accepted()


async def cancel_running_hands(parlour: Parlour, reason: str) -> int:
    """Returns how many there were."""
    parlour.store.after_rollback = partial(after_rollback, parlour)
    tables = [table for partition in PARTITIONS for table in await _open_tables(parlour, partition)]
    for table in tables:
        (
            await parlour.store.transact(table.room, partial(cancel_at_table, parlour, table.id, reason))
        ).accepted()
    return sum(table.hand is not None for table in tables)


async def _open_tables(parlour: Parlour, partition: str) -> list[Table]:
    """Every open table has a deadline."""
    listed = await call(parlour.redis, "ZRANGE", keys.deadlines(partition), 0, -1)
    stored = [await table_address(table.decode()).fetch(parlour.redis) for table in listed]
    return [unpack(data, Table) for data in stored if data]


def cancel_at_table(parlour: Parlour, table: str, reason: str, transaction: Transaction) -> Answer:
    croupier = Croupier.at(parlour, transaction, table)
    if croupier.table.hand is None:
        return done()
    for reader in croupier.audience:
        croupier.tell(reader, "bot.rolled_back", number=croupier.hand_info.ordinal or croupier.table.number)
    # Its links may have been shared for the record that was lost, and must never serve another.
    hand_info = croupier.edit_hand_info()
    hand_info.named_token, hand_info.anonymous_token = ids.token(), ids.token()
    croupier.cancel_hand(reason)
    if croupier.table.match:
        matches.show_result(croupier)
        (matches.close(croupier, "host") if croupier.table.closing else matches.next_hand(croupier))
    else:
        croupier.table.shown_from.clear()
        rounds.redraw(croupier, Urgency.RESULT)
        rounds.next_round(croupier)
    croupier.schedule()
    return done()
