"""Verification as the bot and the web offer it: against this server's keys, and by its own links only."""

import re
from typing import NamedTuple

from engine.refusal import Refusal
from replays.reading import Unreadable
from replays.verdict import Verdict
from replays.verify import verify
from service import archive
from service.services import Services

_LINK_ID = re.compile(rf"(?<![0-9a-z])r?([0-9a-z]{{{archive.LINK_LENGTH}}})(?![0-9a-z])")


class Checked(NamedTuple):
    verdict: Verdict
    ours: bool


async def check_record(services: Services, data: bytes) -> Checked:
    """A record that somebody else signed can still be valid; it just isn't ours."""
    try:
        verdict = await services.offload.run(verify, data)
    except Unreadable as unreadable:
        raise Refusal(f"unreadable_{unreadable.problem}") from None
    return Checked(verdict, verdict.valid and verdict.key in await services.parlour.keyring.trusted())


async def resolve(services: Services, text: str) -> archive.Found:
    """The hand that a pasted link or id names. It is looked up here, whatever host the link has."""
    match = _LINK_ID.search(text.lower())
    found = await archive.find(services.parlour.redis, match[1]) if match else None
    if found is None:
        raise Refusal("unknown_link")
    return found
