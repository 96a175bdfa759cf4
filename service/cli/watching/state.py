"""What a watcher remembers of one server, in an SQLite file: its checkpoint, its hands and the findings."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from replays.public_log.forks import Fork
from service.errors import SetupError

HOUR_MS = 3_600_000


class Progress(Struct):
    checkpoint: str | None = None
    key: str | None = None
    size: int = 0
    subtrees: list[bytes] = []
    served: int = 0
    """A clock, in milliseconds, that runs only while the server is seen to be at work."""
    last_seen: int = 0

    def see_at_work(self, at: int) -> None:
        """The time since it was last seen may have been an outage, so no more than an hour of it counts."""
        self.served += max(0, min(at - self.last_seen, HOUR_MS))
        self.last_seen = max(self.last_seen, at)


class Proven(Struct, frozen=True):
    index: int
    entry: bytes
    proof: list[bytes]


class Finding(Struct, frozen=True, omit_defaults=True):
    name: str
    """The same whenever it is found again."""
    text: str
    checkpoint: str
    entries: list[Proven] = []
    fork: Fork | None = None


class WatchedHand(NamedTuple):
    opened: int
    ended: int | None


class State:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        """One transaction, so a pass that fails or is killed leaves nothing of itself."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield (progress := self.progress)
            self._database.execute("REPLACE INTO progress VALUES (1, ?)", [msgspec.json.encode(progress)])

    @property
    def progress(self) -> Progress:
        row = self._database.execute("SELECT json FROM progress").fetchone()
        return msgspec.json.decode(row[0], type=Progress) if row else Progress()

    def start_again(self) -> None:
        """Forgets all but the findings."""
        self._database.executescript("BEGIN; DELETE FROM progress; DELETE FROM hands; COMMIT")

    def hand(self, commitment: bytes) -> WatchedHand | None:
        row = self._database.execute("SELECT opened, ended FROM hands WHERE commitment = ?", [commitment])
        return next(map(WatchedHand._make, row), None)

    def open_hand(self, commitment: bytes, index: int, served: int) -> None:
        self._database.execute("INSERT INTO hands VALUES (?, ?, ?, NULL)", [commitment, index, served])

    def end_hand(self, commitment: bytes, index: int) -> None:
        self._database.execute("UPDATE hands SET ended = ? WHERE commitment = ?", [index, commitment])

    def running(self, opened_by: int) -> list[tuple[bytes, int]]:
        """Each hand's commitment and the place of its opening. `opened_by` is by the watcher's clock."""
        query = "SELECT commitment, opened FROM hands WHERE ended IS NULL AND served <= ?"
        return self._database.execute(query, [opened_by]).fetchall()

    def knows(self, name: str) -> bool:
        return self._database.execute("SELECT 1 FROM findings WHERE name = ?", [name]).fetchone() is not None

    def add(self, finding: Finding) -> None:
        query = "INSERT OR IGNORE INTO findings (name, json) VALUES (?, ?)"
        self._database.execute(query, [finding.name, msgspec.json.encode(finding)])

    def withdraw(self, name: str) -> None:
        self._database.execute("DELETE FROM findings WHERE name = ?", [name])

    def findings(self) -> list[Finding]:
        """Those that haven't been accepted."""
        rows = self._database.execute("SELECT json FROM findings WHERE NOT is_accepted ORDER BY rowid")
        return [msgspec.json.decode(stored, type=Finding) for (stored,) in rows]

    def accept(self) -> None:
        self._database.execute("UPDATE findings SET is_accepted = 1")


@contextmanager
def kept_in(folder: Path) -> Iterator[State]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / "state.sqlite", isolation_level=None)) as database:
            database.executescript(Path(__file__).with_name("state.sql").read_text())
            yield State(database)
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"can't keep the watcher's state in {folder} ({error}); --state names another"
        ) from None
