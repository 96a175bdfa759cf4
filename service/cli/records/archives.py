"""The records in a zip, and in the zips inside it."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from replays.reading import MAX_RECORD_BYTES, ZIP_SIGNATURE, looks_like_record
from service.cli.records.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_ARCHIVE_DEPTH,
    MAX_ARCHIVE_FILES,
    MAX_UNPACKED_BYTES,
)
from service.errors import SetupError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass
class _Allowance:
    """How much more may be read from an archive and all those inside it."""

    files: int = MAX_ARCHIVE_FILES
    size: int = MAX_UNPACKED_BYTES

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        self.files -= len(members)
        self.size -= sum(member.file_size for member in members)
        if self.files < 0 or self.size < 0:
            most = f"{MAX_ARCHIVE_FILES:,} files or {MAX_UNPACKED_BYTES // 1_000_000} MB"
            raise SetupError(f"the archive unpacks to more than {most}")


def records_in(data: bytes) -> list[tuple[str, bytes]]:
    """An archive's records, each with its name. Raises `SetupError` unless all of it can be read."""
    try:
        return list(_unpacked(data, _Allowance(), 1))
    except _DAMAGE:
        raise SetupError("the archive is cut short, damaged or locked; download it again") from None


def _unpacked(data: bytes, allowance: _Allowance, depth: int) -> Iterator[tuple[str, bytes]]:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise SetupError(f"the archive is over {MAX_ARCHIVE_BYTES // 1_000_000} MB")
    if depth > MAX_ARCHIVE_DEPTH:
        raise SetupError(f"the archive nests archives more than {MAX_ARCHIVE_DEPTH} deep; unpack it first")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        allowance.spend(members)
        for member in members:
            path = PurePosixPath(member.filename)
            if path.name.startswith("."):
                continue
            # Only these two methods can be read a bounded piece at a time.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise SetupError("the archive uses an unusual compression; unpack it first")
            is_archive = path.suffix.lower() == ".zip"
            with archive.open(member) as file:
                content = file.read((MAX_ARCHIVE_BYTES if is_archive else MAX_RECORD_BYTES) + 1)
            if is_archive and content.startswith(ZIP_SIGNATURE):
                for name, record in _unpacked(content, allowance, depth + 1):
                    yield f"{member.filename}:{name}", record
            elif path.suffix.lower() == ".jsonl" or looks_like_record(content):
                yield member.filename, content
