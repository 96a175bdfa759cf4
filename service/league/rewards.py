"""All the games' rewards together: which hold on a day, which tasks a person has, and their names."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from service.errors import SetupError
from service.league.days import Day, Versions
from service.league.game_rewards import GameRewards, Task
from service.rooms.wallets import Kind
from service.texts import Texts

KINDS: tuple[Kind, ...] = ("task", "level", "streak")
TASKS_PER_DAY = 3


class Rewards:
    def __init__(self, games: Mapping[str, Sequence[GameRewards]]) -> None:
        """Takes every version of each game's, from the first."""
        self.games = games
        self.tasks: dict[str, Task] = {}
        """Of all games and versions, by name."""
        for game, versions in games.items():
            if not versions or any(each.version != number for number, each in enumerate(versions, 1)):
                raise SetupError(f"{game} must list every version of its rewards, from 1")
            for task in (task for each in versions for task in each.tasks):
                earlier, self.tasks[task.name] = self.tasks.get(task.name, task), task
                if not game == task.game == earlier.game or task.goal != earlier.goal:
                    raise SetupError(f"the task {task.name} must belong to one game, and keep one goal")
        self.newest: Versions = tuple(sorted((game, len(each)) for game, each in games.items() if each[1:]))

    def of(self, game: str, day: Day) -> GameRewards:
        return self.games[game][dict(day.versions).get(game, 1) - 1]

    def sign(self, game: str) -> str:
        return self.games[game][-1].sign

    def goal(self, kind: Kind, source: str) -> int | None:
        """The goal of the task that a ledger entry was paid for, if it was a task."""
        task = self.tasks.get(source.partition(":")[2]) if kind == "task" else None
        return task.goal if task else None

    def name(self, kind: Kind, source: str, texts: Texts) -> str:
        return reward_name(kind, source, self.goal(kind, source), texts)

    @lru_cache(4096)  # noqa: B019 (a worker keeps its rewards for life)
    def tasks_for(self, room: str, person: str, day: Day) -> tuple[Task, ...]:
        """Draws a person's tasks by a plain hash, which no hand's seed has any part in.

        Each of the day's games has one before any has two, so that a player of only one isn't left out.
        """

        def lot(task: Task) -> bytes:
            return hashlib.sha256(f"{room}:{person}:{day.date}:{task.name}".encode()).digest()

        pool = [task for game in day.games for task in self.of(game, day).tasks]
        drawn = sorted(pool, key=lot)
        one_of_each = {task.game: task for task in reversed(drawn)}.values()
        chosen = list(dict.fromkeys([*one_of_each, *drawn]))[:TASKS_PER_DAY]
        return tuple(task for task in pool if task in chosen)


def reward_name(kind: Kind, source: str, goal: int | None, texts: Texts) -> str:
    """What a ledger entry was paid for, in plain text: "Task: Win 5 rounds of dice"."""
    match kind, source.split(":"):
        case "task", [_, name] if goal:
            return texts("reward.task", task=texts(f"task.{name}", goal=goal))
        case "streak", [_, game, wins]:
            return texts(f"reward.streak.{game}", wins=wins)
        case "level", [level]:
            return texts("reward.level", level=level)
    return texts(f"entry.{kind}")
