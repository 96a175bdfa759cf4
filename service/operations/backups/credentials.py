"""The secrets that a backup leaves out, so that a copy is no way into the server.

    left out                                  a restore
    the signing key and the session key       keeps those of the data that it replaces, or makes new ones
    invitations to open tables                makes new ones
    the secret and log of a running hand      takes the hand back, as if it had never opened

A hand that has paid somebody is kept whole, since a ledger names it. Its stakes are locked by then, and no
choice is left that knowing its dice could help.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from replays.log import resume
from replays.signing import Signer
from service import ids
from service.operations.backups.tombstones import Tombstones, keys_in
from service.operations.capture import Capture
from service.operations.damage import past_damage
from service.operations.hands import DAMAGE
from service.operations.values import Value
from service.records.hand_info import HandInfo
from service.records.keyring import KEY_BYTES, StoredKeys
from service.store import keys
from service.store.answer import Answer
from service.store.connection import call
from service.store.scanning import readable
from service.store.transaction import Transaction, pack, unpack
from service.tables.flows import Flows
from service.tables.messages import Urgency
from service.tables.recovery import start_over
from service.tables.table import Table
from service.tables.table_store import TableStore


def public_keys_only(keyring: Value) -> Value:
    stored = keys_in(keyring) or StoredKeys()
    return Value.of(keys.KEYRING, "string", pack(StoredKeys(public_keys=stored.public_keys)))


def without_secrets(captured: Capture) -> Iterator[Value]:
    """The room's values and jobs."""
    values, jobs = dict(captured.values), captured.jobs.rows
    for key in map(keys.table, captured.open_tables):
        if (table := readable(captured.string(key), Table)) is None:
            continue
        values[key] = Value.of(key, "string", _without_invitation(captured.string(key) or b""))
        hand_info = readable(captured.string(keys.hand(table.hand)), HandInfo) if table.hand else None
        if hand_info and not _has_paid(hand_info, captured):
            key = keys.hand(hand_info.id)
            blank = replace(hand_info, secret=b"", salt=b"", named_token="", anonymous_token="")
            values[key] = Value.of(key, "string", pack(blank))
            values.pop(keys.log(hand_info.id), None)
            jobs = [[name, job] for name, job in jobs if hand_info.id.encode() not in job]
    yield from values.values()
    yield replace(captured.jobs, rows=jobs)


def keys_after_restore(
    known: Tombstones, replaced: StoredKeys | None, in_backup: StoredKeys, now: int
) -> StoredKeys:
    """Every public key that is known, and a private key that isn't known to be retired.

    The session key of a backup is never used: all that a new one costs is that people sign in again.
    """
    fresh_session = replace(in_backup, session_key=secrets.token_bytes(KEY_BYTES))
    for candidate in filter(None, (replaced, fresh_session)):
        current = len(candidate.private_key) == KEY_BYTES and Signer(candidate.private_key).public_key
        if current not in known.retired and any(public.key == current for public in known.public_keys):
            in_order = sorted(known.public_keys, key=lambda public: public.key == current)
            return replace(candidate, public_keys=in_order)
    renewed = StoredKeys(public_keys=list(known.public_keys))
    renewed.renew(now)
    return renewed


async def reopen_tables(table_store: TableStore, skipped: list[str]) -> int:
    """Ends every running hand of a restored backup and opens a fresh one. Returns how many it ended."""
    ended, store = 0, table_store.store
    for partition in ids.PARTITIONS:
        for listed in await call(store.redis, "ZRANGE", keys.deadlines(partition), 0, -1):
            table_id = listed.decode(errors="replace")
            with past_damage(skipped, f"table {table_id}"):
                table = unpack(await call(store.redis, "GET", keys.table(table_id)), Table)
                (await store.transact(table.room, partial(_reopen, table_store.flows, table_id))).accepted()
                ended += table.hand is not None
    return ended


def _has_paid(hand_info: HandInfo, captured: Capture) -> bool:
    with suppress(*DAMAGE):
        log = captured.values[keys.log(hand_info.id)]
        lines = [line for *_, events in log.rows for line in events.splitlines()]
        return any(resume(lines, hand_info.secret).hand.net)
    return False


def _reopen(flows: Flows, table_id: str, transaction: Transaction) -> Answer:
    croupier = flows.edit(transaction, table_id)
    if not croupier.table.invitation:
        croupier.table.invitation = ids.token()
        if croupier.room.owner and croupier.table.status == "lobby":
            croupier.redraw(Urgency.REFRESH, hand=None)
    return start_over(flows, table_id, "restored", transaction)


def _without_invitation(table: bytes) -> bytes:
    """Blanks a stored table's invitation, leaving the other fields undecoded, as only its game knows them."""
    return pack({**msgspec.msgpack.decode(table, type=dict[str, msgspec.Raw]), "invitation": ""})
