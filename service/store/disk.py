"""How much room is left for Redis, which exits when a write that it has promised to sync doesn't fit."""

import os
from pathlib import Path
from typing import NamedTuple

_RESERVE_BYTES = 64_000_000
_RESERVE_SHARE = 16
"""A small disk keeps back this part of itself instead."""


class Space(NamedTuple):
    folder: Path
    free: int
    reserve: int
    """With fewer bytes free than this, nothing more is written."""

    @property
    def is_full(self) -> bool:
        return self.free < self.reserve

    @property
    def is_low(self) -> bool:
        """Time to tell the operator."""
        return self.free < 4 * self.reserve

    def __str__(self) -> str:
        return f"{megabytes(self.free)} free on the disk that holds {self.folder}"


def space(folder: Path) -> Space:
    found = os.statvfs(folder)
    total, free = found.f_blocks * found.f_frsize, found.f_bavail * found.f_frsize
    return Space(folder, free, min(_RESERVE_BYTES, total // _RESERVE_SHARE))


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.{1 if size < 10e6 else 0}f} MB"
