"""Evidence of a fork: two signed checkpoints that can't both be true. Devices and watchers write it alike."""

from collections.abc import Collection

from msgspec import Struct

from replays.public_log.checkpoints import open_checkpoint
from replays.public_log.merkle import is_consistent


class Fork(Struct, frozen=True, tag="fork"):
    earlier: str
    later: str
    root: bytes | None = None
    """What the later tree has at the earlier one's size. None if it is smaller than that."""
    proof: list[bytes] = []
    """That it has."""


def is_proven(fork: Fork, keys: Collection[str]) -> bool:
    """Whether the evidence is enough by itself.

    It isn't if the later tree is smaller, since only its holder knows which of the two came first.
    """
    earlier, later = open_checkpoint(fork.earlier, keys), open_checkpoint(fork.later, keys)
    if earlier is None or later is None or earlier.origin != later.origin:
        return False
    if fork.root is None or fork.root == earlier.root:
        return False
    return is_consistent(earlier.size, fork.root, later.size, later.root, fork.proof)
