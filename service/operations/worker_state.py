"""What a worker says of itself when `oyako status` asks."""

from msgspec import Struct


class WorkerState(Struct, frozen=True):
    host: str
    process: int
    up_seconds: int
    bot: str
    webhook: bool
    on_duty: bool
    """Whether it is the one that talks to Telegram."""
    disk: str | None
    """In words; None if Redis's disk can't be seen from the worker."""
    disk_free_bytes: int | None
    troubles: dict[str, str]
    """By subject."""
