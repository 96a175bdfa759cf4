"""One chat's waiting jobs: which of them make one message, and which message goes next."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from service.pace import Pace
from service.store.job_queue import Pending
from service.tables.messages import MessageJob, Redraw, Say, Tell, Urgency

_MERGED_CHARACTERS = 3000
_MERGED_RECORDS = 100
_OVERDUE_SECONDS = 12


class Priority(NamedTuple):
    urgency: Urgency
    reserve: int
    """How many of a group's messages it leaves unspent for others."""
    patience: float
    """For how many seconds it lets later jobs go first."""


QUESTION = Priority(Urgency.REPLY, 0, 0)
"""The answer to a command. Only these may spend a group's last messages, so results never starve them."""
_PAGE = Priority(Urgency.REPLY, 2, 1)
_RECORD = Priority(Urgency.RESULT, 4, 1)
_BY_URGENCY = {
    Urgency.PROMPT: Priority(Urgency.PROMPT, 2, 0),
    Urgency.RESULT: Priority(Urgency.RESULT, 2, 1),
    Urgency.REPLY: _PAGE,
    Urgency.REFRESH: Priority(Urgency.REFRESH, 3, 8),
}


@dataclass
class Waiting:
    pending: Pending[MessageJob]
    since: float
    asked: float
    """When it was first and last asked for, by a clock that never goes back."""

    @property
    def priority(self) -> Priority:
        match self.pending.job:
            case Redraw(urgency=Urgency.REPLY, anew=True) | Say(replaces=None):
                return QUESTION
            case Redraw(urgency=urgency):
                return _BY_URGENCY[urgency]
            case Tell(record=record):
                return _RECORD if record else _BY_URGENCY[Urgency.RESULT]
        return _PAGE


class ChatBacklog:
    def __init__(self, pace: Pace) -> None:
        self._speed = pace.speed
        self._waiting: dict[str, Waiting] = {}
        self._last_was_question = False

    def __len__(self) -> int:
        return len(self._waiting)

    def now(self) -> float:
        return time.monotonic() * self._speed

    def add(self, pending: Pending[MessageJob]) -> None:
        """Queues a job.

        A job that is asked for again keeps its place, or a busy table would never get its turn.
        """
        now = self.now()
        waiting = self._waiting.setdefault(pending.job.name, Waiting(pending, now, now))
        waiting.pending, waiting.asked = pending._replace(at=waiting.pending.at), now

    def remove(self, batch: Iterable[Pending[MessageJob]]) -> None:
        """Removes the jobs. Any that has been asked for again meanwhile goes to the back instead."""
        for pending in batch:
            waiting = self._waiting.pop(pending.job.name)
            if waiting.pending.stored != pending.stored:
                self._waiting[pending.job.name] = Waiting(waiting.pending, waiting.asked, waiting.asked)

    def pending(self) -> list[Pending[MessageJob]]:
        return [waiting.pending for waiting in self._waiting.values()]

    def in_order(self) -> list[Waiting]:
        """The jobs, longest waiting first, except that a question may go before anything but another."""

        def place(waiting: Waiting) -> tuple[bool, float]:
            jumps = waiting.priority == QUESTION and not self._last_was_question
            return not jumps, waiting.since + waiting.priority.patience

        return sorted(self._waiting.values(), key=place)

    def reserve(self, waiting: Waiting) -> int:
        """How many messages this job must leave unspent.

        An overdue one leaves fewer, so that a flood of questions can't starve it.
        """
        reserve = waiting.priority.reserve
        if self.now() - waiting.since < _OVERDUE_SECONDS:
            return reserve
        return (
            0 if self._last_was_question and waiting.priority.urgency <= Urgency.RESULT else min(reserve, 2)
        )

    def batch(self, first: Waiting) -> list[Waiting]:
        """The jobs that one message does together: redraws of a post, short replies, or records."""
        job, others = first.pending.job, self._waiting.values()
        if isinstance(job, Redraw):
            redraws = [
                each
                for each in others
                if isinstance(each.pending.job, Redraw) and each.pending.job.post == job.post
            ]
            return sorted(redraws, key=lambda each: each.asked)
        if isinstance(job, Tell) and job.record:
            records = (
                each
                for each in others
                if isinstance(tell := each.pending.job, Tell) and tell.record and tell.topic == job.topic
            )
            return list(records)[:_MERGED_RECORDS]
        if not (isinstance(job, Say) and job.is_plain):
            return [first]
        batch, length = [first], len(job.html)
        for other in others:
            say = other.pending.job
            if other is not first and isinstance(say, Say) and say.is_plain and say.topic == job.topic:
                if (length := length + len(say.html)) > _MERGED_CHARACTERS:
                    break
                batch.append(other)
        return batch

    def sent(self, first: Waiting) -> None:
        self._last_was_question = first.priority == QUESTION
