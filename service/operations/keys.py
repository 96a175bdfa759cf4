"""The Redis keys that only operations use."""

ERASURES = "oyako:{server}:erasures"
ERASED = "oyako:{server}:erased"
"""The ids of all who have asked to be erased, so that a restore can erase them again."""
RESTORING = "oyako:{server}:restoring"
"""Exists from a restore's first write to its last."""
LAST_BACKUP = "oyako:{server}:last-backup"
BACKUP_DAY = "oyako:{server}:backup-day"
"""The last backup's `day`. Unlike `LAST_BACKUP` it is restored, so that the count goes on."""
BACKUP_LEASE = "oyako:{backup}:lease"


def erased(fingerprint: str) -> str:
    return f"oyako:erased:{fingerprint}"
