"""How a command turned out, and what lets a repeat of it be told the same."""

from typing import NamedTuple

from msgspec import Struct

from engine.refusal import Refusal


class Answer(Struct, frozen=True, omit_defaults=True):
    """Players read it as the text `done.<reason>` or `refusal.<reason>`, filled with `details`."""

    reason: str = "ok"
    details: dict[str, int | str] = {}
    refused: bool = False
    statement: bytes | None = None
    """For the house to sign, if the sender asked for that."""

    @classmethod
    def of(cls, refusal: Refusal) -> "Answer":
        if isinstance(refusal, Refused):
            return refusal.answer
        return cls(refusal.reason, refusal.details, refused=True)

    @property
    def text_key(self) -> str:
        return f"{'refusal' if self.refused else 'done'}.{self.reason}"

    def accepted(self) -> "Answer":
        if self.refused:
            raise Refusal(self.reason, **self.details)
        return self


class Refused(Refusal):
    """A refusal that brings its whole answer."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.reason, **answer.details)
        self.answer = answer


def done(reason: str = "ok", **details: int | str) -> Answer:
    return Answer(reason, details)


class IdempotencyKey(NamedTuple):
    """An idempotency key, and for how long a repeat may still come."""

    key: str
    seconds: int
