"""What the operator has chosen for the daily backups."""

from dataclasses import dataclass
from pathlib import Path

from service.errors import SetupError

USUALLY_KEPT = 7
MOST_KEPT = 30
"""It bounds how long a backup goes on holding the name of somebody who has been erased."""


@dataclass(frozen=True)
class BackupPlan:
    data: Path
    folder: Path
    kept: int = USUALLY_KEPT
    """In days. With 0, no backup is made and none is deleted."""
    recipients: tuple[str, ...] = ()
    """The age public keys to encrypt to."""

    def __post_init__(self) -> None:
        if not 0 <= self.kept <= MOST_KEPT:
            raise SetupError(f"OYAKO_BACKUPS_KEPT is a number of days, from 0 to {MOST_KEPT}")
