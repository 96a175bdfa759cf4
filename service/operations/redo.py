"""Does again what a rollback must not undo: erasures, and the retiring and revoking of keys.

Older data knows nothing of them, but the files of tombstones that the workers keep beside it may.
"""

import logging
from collections.abc import Iterable
from pathlib import Path

from service.ids import PARTITIONS
from service.operations.backups import tombstones
from service.operations.backups.tombstones import Tombstones
from service.privacy import erasure
from service.public_log import queue
from service.records.keyring import Keyring, StoredKeys
from service.rooms import people
from service.store import keys
from service.store.store import Store
from service.store.swap import update

log = logging.getLogger(__name__)


async def redo_tombstones(store: Store, keyring: Keyring, folders: Iterable[Path]) -> None:
    present, known = await tombstones.in_redis(store.redis), Tombstones()
    for folder in folders:
        known.add(tombstones.load(tombstones.path(folder, present.server)) or Tombstones())
    for person_id in known.erased - present.erased:
        if person := await people.find(store.redis, person_id):
            log.warning("Older data has brought back somebody who was erased; erasing them again")
            await erasure.request(store, keyring, person)

    def retire(stored: StoredKeys) -> None:
        if stored.public_keys[-1].key in known.retired:
            listed = {public.key for public in stored.public_keys}
            stored.public_keys += [public for public in known.public_keys if public.key not in listed]
            stored.renew(store.pace.now())

    if present.public_keys and present.public_keys[-1].key in known.retired:
        log.warning("Older data has brought back a retired signing key; making a new one")
        await update(store.redis, keys.KEYRING, StoredKeys, retire)
    await keyring.refresh()
    for public in known.public_keys:
        if public.revoked is not None and keyring.revoked_from(public.key) is None:
            log.warning("Older data has brought back a revoked key; revoking it again")
            await keyring.revoke(public.key, public.revoked)
            await queue.ask_for_review(store.redis, PARTITIONS[0])
