"""A backup's file: gzip around a signature line and frames, each a length and MessagePack.

The frames are a `Header`, any number of `Value`s, and an empty one. The SHA-256 of all that ends the file.
"""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from service.errors import SetupError
from service.operations.values import Value
from service.store.connection import SCHEMA
from service.store.transaction import pack, unpack

FORMAT = 1
SIGNATURE = b"Oyako backup\n"
_LENGTH_BYTES = 4
_MAX_FRAME_BYTES = 512 * 2**20
_COMPRESSION = 4
"""Most of the bytes are records, which are compressed already."""


class Header(Struct, frozen=True):
    format: int
    schema: int
    at: int


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Callable[[Value], None]]:
    """The file appears under its name only when it is whole and on disk. Only its owner can read it."""
    descriptor, partial = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".partial", dir=path.parent)
    digest = hashlib.sha256()
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.GzipFile("", "wb", _COMPRESSION, file) as stream:

                def put(data: bytes) -> None:
                    digest.update(data)
                    stream.write(data)

                put(SIGNATURE + _frame(pack(header)))
                yield lambda value: put(_frame(pack(value)))
                put(_frame(b""))
                stream.write(digest.digest())
            file.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    _sync_folder(path.parent)


def is_backup(path: Path) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
        return stream.read(len(SIGNATURE)) == SIGNATURE
    return False


class Backup:
    """A file that has been checked from end to end."""

    header: Header

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name = file, name
        for _ in self.values():
            pass

    def values(self) -> Iterator[Value]:
        self._file.seek(0)
        try:
            with gzip.GzipFile(fileobj=self._file, mode="rb") as stream:
                yield from self._read(stream)
        except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeDecodeError):
            if not hasattr(self, "header"):
                raise SetupError(f"{self._name} is not an Oyako backup, or its start is damaged") from None
            raise SetupError(f"{self._name} is damaged or cut short") from None

    def _read(self, stream: gzip.GzipFile) -> Iterator[Value]:
        digest = hashlib.sha256()

        def take(size: int) -> bytes:
            if size > _MAX_FRAME_BYTES or len(data := stream.read(size)) < size:
                raise EOFError
            digest.update(data)
            return data

        def frame() -> bytes:
            return take(int.from_bytes(take(_LENGTH_BYTES)))

        if take(len(SIGNATURE)) != SIGNATURE:
            raise gzip.BadGzipFile
        self.header = unpack(frame(), Header)
        if self.header.format > FORMAT or self.header.schema > SCHEMA:
            raise SetupError(f"{self._name} was made by a newer Oyako; upgrade this one")
        while data := frame():
            value = unpack(data, Value)
            if not value.key.startswith("oyako:"):
                raise gzip.BadGzipFile
            yield value
        if stream.read(digest.digest_size + 1) != digest.digest():
            raise gzip.BadGzipFile


def _frame(data: bytes) -> bytes:
    return len(data).to_bytes(_LENGTH_BYTES) + data


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems can't.
            os.fsync(descriptor)
    finally:
        os.close(descriptor)
