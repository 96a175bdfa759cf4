"""A length of time that a game allows for something, and that a room can change."""

from typing import NamedTuple

from service.rooms.room import Settings


class Timer(NamedTuple):
    name: str
    """As in `/settings timer.<name>`. It is stored, and no two games may use the same."""
    usual: int
    choices: tuple[int, ...]

    def seconds(self, settings: Settings) -> int:
        return settings.timers.get(self.name, self.usual)
