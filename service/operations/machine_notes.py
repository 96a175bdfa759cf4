"""What this machine remembers of each bot that it has served: where its data is, and how far it had got.

The notes are kept apart from the data, so they outlast a wrong working folder, a lost disk or an older copy.
"""

import logging
import os
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from service.errors import SetupError
from service.settings import folder

log = logging.getLogger(__name__)


class MachineNotes:
    def __init__(self, bot: int) -> None:
        self.folder = folder(os.environ.get("XDG_STATE_HOME") or "~/.local/state") / "oyako" / f"bot-{bot}"

    @property
    def place(self) -> str | None:
        """The data folder, or the address of the Redis, from which the bot was last served."""
        return self._read("place")

    @property
    def was_refused(self) -> bool:
        """Whether the operator has been told that the last start failed."""
        return self._read("refusal") is not None

    def refuse_another(self, default: Path) -> None:
        """Refuses a start that names no data, and so would use whatever is in the working folder, if the
        bot's data is elsewhere.
        """
        place, here = self.place, str(default.resolve())
        if place in (None, here):
            return
        is_redis = "://" in str(place)
        has_moved = not is_redis and not Path(str(place)).exists() and (default / "redis").is_dir()
        if not has_moved:
            option = "OYAKO_REDIS_URL" if is_redis else "--data or OYAKO_DATA"
            raise SetupError(
                f"this bot's data is in {place}, not in {here}. Name it with {option}; "
                f"or, to serve from the other place on purpose, add --data {default}"
            )

    def served_from(self, place: str) -> None:
        self._write("place", place)
        self._write("refusal", "")

    def is_new_refusal(self, text: str) -> bool:
        """Whether the operator has yet to be told of this refusal.

        A supervisor may start a worker that can't run again and again. Its operator is told once.
        """
        return self._read("refusal") != text and self._write("refusal", text)

    def _read(self, name: str) -> str | None:
        try:
            return os.fsdecode((self.folder / name).read_bytes()) or None
        except OSError:
            return None

    def _write(self, name: str, text: str) -> bool:
        """Writes a note by a rename, so that a full disk or a kill leaves the old one whole."""
        if (self._read(name) or "") == text:
            return True
        draft = self.folder / f"{name}.{os.getpid()}"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(os.fsencode(text))
            draft.replace(self.folder / name)
        except OSError as error:
            log.warning("Can't keep notes in %s (%s); set XDG_STATE_HOME", self.folder, error.strerror)
            return False
        return True


def place_of(redis_url: str | None, data: Path) -> str:
    """The data folder or the Redis's address, without a password."""
    if not redis_url:
        return str(data.resolve())
    parts = urlsplit(redis_url)
    database = "".join(f"?db={number}" for number in parse_qs(parts.query).get("db", []))
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}{database}"
