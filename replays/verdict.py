"""What verification found."""

from typing import Literal

from msgspec import Struct

from engine.events import Opened

CheckName = Literal[
    "chain", "signature", "signer", "commitment", "moves", "draws", "payouts", "names", "computers"
]
Status = Literal["passed", "failed", "skipped"]

CHECKS: tuple[CheckName, ...] = (
    "commitment",
    "moves",
    "draws",
    "payouts",
    "chain",
    "signature",
    "signer",
    "names",
)
"""The checks that every record gets. Those that can point at one event come first, to be reported first."""


class Check(Struct, frozen=True, omit_defaults=True):
    name: CheckName
    status: Status
    event: int | None = None
    """The line that fails, counted from 1 and without blank lines."""
    reason: str | None = None
    expected: str | None = None
    found: str | None = None


class Replayed(Struct, frozen=True, omit_defaults=True):
    """The moves that one computer player made for one seat, which may be a person's."""

    seat: int
    computer: str
    status: Status
    """`skipped` for a player that isn't shipped."""
    moves: int
    event: int | None = None
    """The first move that differs, counted from 1."""
    expected: str | None = None
    found: str | None = None


class Verdict(Struct, frozen=True):
    checks: list[Check]
    opened: Opened | None = None
    head: str | None = None
    key: str | None = None
    contributors: list[int] = []
    """The seats that added entropy. With none, the house could have picked its secret."""
    cancelled: str | None = None
    net: tuple[int, ...] = ()
    seats_drawn: bool | None = None
    """For a match's first hand, whether people sit as its seed draws, which in early records they don't."""

    @property
    def failure(self) -> Check | None:
        return next((check for check in self.checks if check.status == "failed"), None)

    @property
    def valid(self) -> bool:
        return self.failure is None
