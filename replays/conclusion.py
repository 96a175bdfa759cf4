"""The one answer about a record, from its checks and from what is known of its signer.

Anyone can make up a hand that follows the rules and sign it. So passing every check earns `valid` only
together with a reason to trust the key.
"""

from typing import Literal

from msgspec import Struct

from replays.comparing import Difference
from replays.verdict import Check, Verdict

Outcome = Literal["valid", "unconfirmed", "conflicting", "invalid"]
Signer = Literal[
    "this_server", "this_server_lost", "this_server_forked", "given", "listed",
    "retired", "retired_unproven", "revoked", "not_this_server", "not_given", "not_listed", "unknown",
]  # fmt: skip
"""What is known of the key. Each is explained by the text `verify.signer.<name>`."""

_TRUSTED: tuple[Signer, ...] = ("this_server", "this_server_lost", "this_server_forked", "given", "listed")


class Conclusion(Struct, frozen=True):
    outcome: Outcome
    signer: Signer
    failure: Check | None = None
    """What makes it invalid."""
    difference: Difference | None = None
    """From a trusted record of the same hand, if one is at hand."""


def conclude(
    verdict: Verdict, signer: Signer, difference: Difference | None = None, *, has_rival: bool = False
) -> Conclusion:
    """Weighs the checks and the signer. `has_rival` says that a trusted record contradicts this one."""
    failures = (check for check in verdict.checks if check.status == "failed" and check.name != "signer")
    if failure := next(failures, None):
        return Conclusion("invalid", signer, failure, difference)
    if signer not in _TRUSTED:
        return Conclusion("unconfirmed", signer, difference=difference)
    has_rival |= signer == "this_server_forked"  # Its checkpoint contradicts the server's.
    is_rewritten = has_rival or (difference is not None and not difference.seal_only)
    return Conclusion("conflicting" if is_rewritten else "valid", signer, difference=difference)
