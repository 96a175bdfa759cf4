"""How a command turned out, and what lets a repeat of it be told the same."""

from typing import NamedTuple

from msgspec import Struct

from engine.refusal import Refusal


class Answer(Struct, frozen=True):
    """Players read it as the text `done.<reason>` or `refusal.<reason>`, filled with `details`."""

    reason: str = "ok"
    details: dict[str, int | str] = {}
    refused: bool = False

    @classmethod
    def of(cls, refusal: Refusal) -> "Answer":
        return cls(refusal.reason, refusal.details, refused=True)

    @property
    def text_key(self) -> str:
        return f"{'refusal' if self.refused else 'done'}.{self.reason}"

    def accepted(self) -> "Answer":
        if self.refused:
            raise Refusal(self.reason, **self.details)
        return self


def done(reason: str = "ok", **details: int | str) -> Answer:
    return Answer(reason, details)


class IdempotencyKey(NamedTuple):
    """An idempotency key, and for how long a repeat may still come."""

    key: str
    seconds: int
