"""Reads the records that a command line names: files, folders, archives and links."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from replays.reading import BEGINNING_BYTES, MAX_RECORD_BYTES, ZIP_SIGNATURE, looks_like_record
from service.cli.records import links
from service.cli.records.download import download
from service.cli.records.limits import MAX_ARCHIVE_BYTES, MAX_FOLDER_DEPTH
from service.errors import SetupError
from service.records import pasted

STANDARD_INPUT = "-"


class Found(Struct, frozen=True):
    source: str
    data: bytes
    server: str | None = None


def expand(argument: str) -> list[str]:
    """The records and archives anywhere in a folder, or else the argument itself.

    A folder that can't be searched stands for itself too, so that `load` says why.
    """
    if argument == STANDARD_INPUT or not os.path.isdir(argument):  # noqa: PTH112 - Path raises on a long link
        return [argument]
    try:
        return [str(path) for path in _search(Path(argument))] or [argument]
    except SetupError:
        return [argument]


def load(source: str) -> list[Found]:
    """One record, or an archive's several. Raises `SetupError` when there are no bytes to be had."""
    server = None
    if link := _link(source):
        source, server = shown(link.address), link.server
        address = link.address + "?proof" * bool(server)
        data = download(address, MAX_ARCHIVE_BYTES if source.endswith(".zip") else MAX_RECORD_BYTES)
    else:
        data = _read(source)
    if not data.startswith(ZIP_SIGNATURE):
        return [Found(source, data, server)]
    from service.cli.records.archives import records_in  # Slow to import, and most runs open no archive.

    found = [Found(f"{source}:{name}", member, server) for name, member in records_in(data)]
    if not found:
        raise SetupError("the archive holds no records")
    return found


def shown(source: str) -> str:
    """A source's name for output. A link loses its query and fragment, which may hold launch data."""
    text = pasted.plain(source)
    is_link = not os.path.lexists(source) and ("://" in text or pasted.links_in(text))
    return re.split("[?#]", text)[0] if is_link else source


def _link(source: str) -> links.Link | None:
    return None if os.path.lexists(source) else links.parse(source)


def _read(source: str) -> bytes:
    try:
        if source == STANDARD_INPUT:
            return sys.stdin.buffer.read(MAX_ARCHIVE_BYTES + 1)
        with Path(source).open("rb") as file:
            return file.read(MAX_ARCHIVE_BYTES + 1)
    except IsADirectoryError:
        list(_search(Path(source)))
        raise SetupError("the folder holds no records") from None
    except FileNotFoundError:
        raise SetupError("there is no such file") from None
    except OSError as error:
        raise SetupError(f"the file can't be read ({error.strerror})") from None


def _search(folder: Path, depth: int = 0) -> Iterator[Path]:
    """In order, without following links to folders. What can't be opened is listed, not passed over."""
    if depth > MAX_FOLDER_DEPTH:
        raise SetupError(f"the folder nests more than {MAX_FOLDER_DEPTH} deep; name the one with the records")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _search(folder / entry.name, depth + 1)
        elif _is_wanted(folder / entry.name):
            yield folder / entry.name


def _is_wanted(path: Path) -> bool:
    if path.name.startswith("."):
        return False
    is_named_so = path.suffix.lower() in (".jsonl", ".zip")
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return False
        if is_named_so:
            return True
        with path.open("rb") as file:
            return looks_like_record(file.read(BEGINNING_BYTES))
    except OSError:
        return is_named_so
