"""The log of Bot API calls, and faults scripted for calls to come."""

from dataclasses import dataclass, field
from typing import Literal

from service.sandbox.errors import ApiError
from service.sandbox.model import Json

FaultKind = Literal["429", "502", "slow", "never", "lost"]


@dataclass
class Call:
    method: str
    at: float  # By time.monotonic().
    params: Json = field(default_factory=dict)
    chat_id: int | None = None
    status: int | None = None  # None while it runs, and for good if the caller got no answer.
    error: str = ""

    @property
    def failed(self) -> bool:
        return self.status not in (None, 200)

    def __repr__(self) -> str:
        where = f" in {self.chat_id}" if self.chat_id else ""
        return f"<{self.method}{where}: {self.status or 'unanswered'} {self.error}".rstrip() + ">"


@dataclass
class Fault:
    method: str
    kind: FaultKind | ApiError
    times: int
    seconds: float
    chat_id: int | None
    struck: int = 0  # How many calls it has spoilt.

    def strikes(self, call: Call) -> bool:
        same_method = self.method.lower() in ("*", call.method.lower())
        return self.times > 0 and same_method and self.chat_id in (None, call.chat_id)
