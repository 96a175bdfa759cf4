"""The public log under this server's key: its checkpoints, and the proof that a download carries."""

from contextlib import suppress
from functools import lru_cache

import msgspec

from engine.events import Ended, Opened
from replays.format import Seal, encode, join
from replays.public_log import entries
from replays.public_log.checkpoints import Checkpoint, origin_of
from replays.public_log.entries import Entry
from replays.public_log.inclusion import Inclusion
from service.public_log.log import PublicLog
from service.public_log.tree import Tree
from service.records.archive import Found
from service.records.hand_info import HandInfo
from service.records.keyring import Keyring
from service.redis_errors import UNWRITABLE

_signed = lru_cache(maxsize=4)(Checkpoint.signed)


def entries_of(hand_info: HandInfo) -> tuple[Entry, Entry]:
    """A sealed hand's opening and its seal."""
    first, *events, last, seal = hand_info.record(named=False).splitlines()
    opened, ended = msgspec.json.decode(first, type=Opened), msgspec.json.decode(last, type=Ended)
    head = bytes.fromhex(msgspec.json.decode(seal, type=Seal).head)
    is_cancelled = any(line.startswith(b'{"type":"cancel"') for line in events)
    return entries.opening(opened), entries.sealing(opened, ended, head, is_cancelled=is_cancelled)


class Proofs:
    def __init__(self, log: PublicLog, keyring: Keyring) -> None:
        self.log, self._keyring = log, keyring

    @property
    def origin(self) -> str:
        return origin_of(self._keyring.public_keys[0].key)

    def checkpoint(self, tree: Tree) -> str:
        """Signed as it is asked for, so it is of what Redis has stored, and under the current key."""
        return _signed(Checkpoint(self.origin, tree.head.size, tree.head.root), self._keyring.signer)

    async def inclusion(self, entry: Entry) -> Inclusion | None:
        tree = await self.log.tree()
        if (index := await tree.index_of(entry)) is None:
            return None
        proof = await tree.inclusion(index)
        return Inclusion(index, proof, self.checkpoint(tree), self._keyring.signer.public_key)

    async def download(self, found: Found, *, is_asked_for: bool = False) -> bytes:
        """The record with its proof, unless Redis is too full to enter the seal.

        Readers of format 1 expect only names after the seal, so it gets its proof only on request.
        """
        inclusion = None
        if is_asked_for or found.ends[0].format > 1:
            _, seal = entries_of(found.hand_info)
            with suppress(*UNWRITABLE):
                if (inclusion := await self.inclusion(seal)) is None:
                    await self.log.take_queued(found.hand_info.id[0])
                    inclusion = await self.inclusion(seal)
        return found.record + (join([encode(inclusion)]) if inclusion else b"")
