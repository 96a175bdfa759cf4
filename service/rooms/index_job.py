"""The job that a commit leaves for the history."""

from msgspec import Struct


class Index(Struct, frozen=True, tag="Index"):
    """Adds a room to a person's home, or a finished hand to its players' histories."""

    room: str
    person: str | None = None
    hand: str | None = None

    @property
    def name(self) -> str:
        return f"index:{self.room}:{self.person}:{self.hand}"
