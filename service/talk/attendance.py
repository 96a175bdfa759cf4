"""Who has which table open, by what each worker last said. A silent worker's people are offline."""

import time
from dataclasses import dataclass

from service.talk.channel import Online


@dataclass
class _Report:
    tables: dict[str, set[str]]
    heard: float


class Attendance:
    """Each change returns the tables that it may have changed."""

    def __init__(self) -> None:
        self._reports: dict[str, _Report] = {}

    def at(self, table: str) -> set[str]:
        return {person for report in self._reports.values() for person in report.tables.get(table, ())}

    def take_in(self, news: Online) -> set[str]:
        report = self._reports.setdefault(news.worker, _Report({}, 0))
        report.heard = time.monotonic()
        named = news.tables.keys() | (report.tables.keys() if news.is_whole else ())
        changed = {table for table in named if news.tables.get(table) != report.tables.get(table)}
        for table in changed:
            if people := news.tables.get(table):
                report.tables[table] = people
            else:
                report.tables.pop(table, None)
        return changed

    def forget_silent(self, seconds: float) -> set[str]:
        since = time.monotonic() - seconds
        silent = [worker for worker, report in self._reports.items() if report.heard < since]
        return {table for worker in silent for table in self._reports.pop(worker).tables}
