"""From the words of a command line to the bytes of records: files, folders, archives and links."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec import Struct

from replays.reading import GLANCE_BYTES, MAX_RECORD_BYTES, ZIP_SIGNATURE, looks_like_record
from service.cli.records import links
from service.cli.records.download import download
from service.errors import SetupError

STANDARD_INPUT = "-"
MAX_ARCHIVE_BYTES = 16_000_000
MAX_ARCHIVE_FILES = 2_000
MAX_UNPACKED_BYTES = 64_000_000


class Found(Struct, frozen=True):
    source: str
    data: bytes
    server: str | None = None


def expand(argument: str) -> list[str]:
    """The records and archives anywhere in a folder, or else the argument itself."""
    if argument == STANDARD_INPUT or not os.path.isdir(argument):  # noqa: PTH112 - Path raises on a long link
        return [argument]
    files = sorted(path for path in Path(argument).rglob("*") if _is_wanted(path))
    return [str(path) for path in files] or [argument]


def load(source: str) -> list[Found]:
    """One record, or an archive's several. Raises `SetupError` when there are no bytes to be had."""
    server = None
    if links.is_link(source) and not os.path.exists(source):  # noqa: PTH110 - Path raises on a long link
        link = links.parse(source)
        # Telegram's fragment holds the person's launch data, which has no place in a report.
        source, server = link.address, link.server
        data = download(link.address, MAX_ARCHIVE_BYTES if source.endswith(".zip") else MAX_RECORD_BYTES)
    else:
        data = _read(source)
    if not data.startswith(ZIP_SIGNATURE):
        return [Found(source, data, server)]
    found = [Found(f"{source}:{name}", member, server) for name, member in _unpacked(data)]
    if not found:
        raise SetupError("the archive holds no records")
    return found


def shown(source: str) -> str:
    return source.partition("#")[0].partition("?")[0] if links.is_link(source) else source


def _read(source: str) -> bytes:
    try:
        if source == STANDARD_INPUT:
            return sys.stdin.buffer.read(MAX_ARCHIVE_BYTES + 1)
        with Path(source).open("rb") as file:
            return file.read(MAX_ARCHIVE_BYTES + 1)
    except IsADirectoryError:
        raise SetupError("the folder holds no records") from None
    except FileNotFoundError:
        raise SetupError("there is no such file") from None
    except OSError as error:
        raise SetupError(f"the file can't be read ({error.strerror})") from None


def _is_wanted(path: Path) -> bool:
    if path.name.startswith(".") or not path.is_file():
        return False
    if path.suffix.lower() in (".jsonl", ".zip"):
        return True
    try:
        with path.open("rb") as file:
            return looks_like_record(file.read(GLANCE_BYTES))
    except OSError:
        return False


def _unpacked(data: bytes) -> Iterator[tuple[str, bytes]]:
    import zipfile  # Slow to import, and most runs open no archive.
    import zlib

    if len(data) > MAX_ARCHIVE_BYTES:
        raise SetupError(f"the archive is over {MAX_ARCHIVE_BYTES // 1_000_000} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            unpacked = sum(member.file_size for member in members)
            if len(members) > MAX_ARCHIVE_FILES or unpacked > MAX_UNPACKED_BYTES:
                most = f"{MAX_ARCHIVE_FILES:,} files or {MAX_UNPACKED_BYTES // 1_000_000} MB"
                raise SetupError(f"the archive unpacks to more than {most}")
            for member in members:
                # Only these two methods can be read a bounded piece at a time.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise SetupError("the archive uses an unusual compression; unpack it first")
                path = PurePosixPath(member.filename)
                with archive.open(member) as file:
                    content = file.read(MAX_RECORD_BYTES + 1)
                if not path.name.startswith(".") and (path.suffix == ".jsonl" or looks_like_record(content)):
                    yield member.filename, content
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise SetupError("the archive is cut short, damaged or locked; download it again") from None
