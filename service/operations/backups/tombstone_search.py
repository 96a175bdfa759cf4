"""Looking on disk for the erasures and key rotations that came after a backup."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from service.errors import SetupError
from service.operations.backups import age, tombstones
from service.operations.backups.file_format import Backup, Reader, is_backup
from service.operations.backups.tombstones import Tombstones
from service.public_log import head_notes


@dataclass
class FoundTombstones:
    tombstones: Tombstones = field(default_factory=Tombstones)
    sources: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why a file that might have told more couldn't be read."""

    def add(self, source: Path, told: Tombstones) -> None:
        self.tombstones.add(told)
        self.sources.append(source)


def search(
    backup: Backup, path: Path | None, folders: Iterable[Path], identities: Sequence[age.Identity]
) -> FoundTombstones:
    """Finds tombstones in the same server's files and newer backups, beside `path` and in `folders`."""
    found, server = FoundTombstones(), backup.tombstones.server
    places = [*folders, *([path.parent] if path else [])]
    found.tombstones.log_head = head_notes.load(head_notes.paths(places, server))
    for folder in dict.fromkeys(place.resolve() for place in places):
        # In a folder that others can write to, such as /tmp, a planted file could add a trusted key.
        for file in _files(folder, owners={os.geteuid(), *([path.stat().st_uid] if path else [])}):
            try:
                if file == tombstones.path(folder, server):
                    told = tombstones.load(file)
                    if told is None:
                        raise SetupError(f"{file} is damaged")
                    found.add(file, told)
                elif not file.name.startswith(".") and is_backup(file):
                    told = _if_newer(file, backup.header.at, identities)
                    if told and told.server == server:
                        found.add(file, told)
            except (SetupError, OSError) as error:
                found.problems.append(str(error))
    return found


def _files(folder: Path, owners: set[int]) -> list[Path]:
    with suppress(OSError):
        owners |= {folder.stat().st_uid}
        return sorted(file for file in folder.iterdir() if file.is_file() and file.stat().st_uid in owners)
    return []


def _if_newer(path: Path, than: int, identities: Sequence[age.Identity]) -> Tombstones | None:
    with path.open("rb") as file:
        if Reader(file, str(path), identities).read_header().at <= than:
            return None
        return Backup(file, str(path), identities).tombstones
