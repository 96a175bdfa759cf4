"""How many commits Redis has acknowledged in each partition, remembered outside Redis.

Data that has gone back in time is consistent in itself, so only an outside record can show it up. A count is
written after Redis has acknowledged it, and is never synced: it may lag after a power cut, but never leads.
"""

import logging
import os
import struct
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from service.ids import PARTITIONS

log = logging.getLogger(__name__)

FILE = "commits"
"""In a folder. It holds a number for each partition and then its own inode, by which a copy is known."""
_NUMBER = struct.Struct("<Q")
_INODE = len(PARTITIONS)
_LARGEST = 2**53
"""Lua counts exactly up to here, so anything larger is damage."""


def fresh_count() -> int:
    """Where new or recovered data starts: above all earlier counts, as commits take over a microsecond."""
    return time.time_ns() // 1000


class CommitCounts:
    def __init__(self, files: Sequence[int] = ()) -> None:
        self._files = files
        self._noted = dict.fromkeys(PARTITIONS, 0)

    def highest(self, partition: str) -> int:
        """That this process has seen, or any other that shares one of its files."""
        slot = PARTITIONS.index(partition)
        return max([self._noted[partition], *(_read(file, slot) for file in self._files)])

    def note(self, partition: str, count: int) -> None:
        if count > self._noted[partition]:
            self._noted[partition] = count
            for file in self._files:
                _write(file, PARTITIONS.index(partition), count)

    @property
    def has_any(self) -> bool:
        return any(map(self.highest, PARTITIONS))


@contextmanager
def kept_in(folders: Sequence[Path]) -> Iterator[CommitCounts]:
    with ExitStack() as stack:
        files = []
        for folder in folders:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                files.append(os.open(folder / FILE, os.O_RDWR | os.O_CREAT, 0o600))
            except OSError as error:
                log.warning(
                    "Can't count commits in %s (%s), so lost ones may go unnoticed", folder, error.strerror
                )
            else:
                stack.callback(os.close, files[-1])
        counts = CommitCounts(files)
        originals = [file for file in files if _read(file, _INODE) == os.fstat(file).st_ino % _LARGEST]
        if counts.has_any and not CommitCounts(originals).has_any:
            # Only copies have come here, and play may have gone on from where they were taken.
            for partition in filter(counts.highest, PARTITIONS):
                counts.note(partition, max(fresh_count(), counts.highest(partition) + 1))
        for file in files:
            _write(file, _INODE, os.fstat(file).st_ino % _LARGEST)
        yield counts


def forget(folder: Path) -> None:
    with suppress(OSError):
        (folder / FILE).unlink()


def _read(file: int, slot: int) -> int:
    number = int.from_bytes(os.pread(file, _NUMBER.size, slot * _NUMBER.size), "little")
    return number if number < _LARGEST else 0


def _write(file: int, slot: int, number: int) -> None:
    with suppress(OSError):  # On a full disk the count lags, which is no reason to fail a commit that stands.
        os.pwrite(file, _NUMBER.pack(number), slot * _NUMBER.size)
