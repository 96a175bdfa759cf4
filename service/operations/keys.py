"""The Redis keys that only operations use."""

RESTORING = "oyako:{server}:restoring"
"""Exists from a restore's first write to its last."""
LAST_BACKUP = "oyako:{server}:last-backup"
BACKUP_DAY = "oyako:{server}:backup-day"
"""The last backup's `day`. Unlike `LAST_BACKUP` it is restored, so that the count goes on."""
BACKUP_LEASE = "oyako:{backup}:lease"
