"""Verification as the bot and the web offer it: against this server's keys and the hands that it holds."""

from typing import NamedTuple

from redis.asyncio import Redis

from engine.refusal import Refusal
from replays.comparing import Claim
from replays.conclusion import Conclusion, Signer, conclude
from replays.frames import Player
from replays.reading import Unreadable
from replays.verdict import Verdict
from service.records import archive, examining, pasted
from service.records.hand_info import HandInfo
from service.records.keyring import Keyring
from service.records.links import Links
from service.records.offload import Offload

_LINKS_TRIED = 5


class Checked(NamedTuple):
    verdict: Verdict
    conclusion: Conclusion
    players: list[Player]
    """As the file names them, if it passed its checks."""


class Checker:
    def __init__(self, redis: Redis, keyring: Keyring, links: Links, offload: Offload) -> None:
        self._redis, self._keyring, self._links, self._offload = redis, keyring, links, offload

    async def check_record(self, data: bytes) -> Checked:
        try:
            verdict, claim, seated = await self._offload.run(examining.examine, data)
        except Unreadable as unreadable:
            raise Refusal(f"unreadable_{unreadable.problem}") from None
        held = await _hand_claimed(self._redis, claim)
        difference = (
            await self._offload.run(examining.compare, held.record(named=False), data) if held else None
        )
        signer: Signer = "not_this_server"
        if verdict.key in await self._keyring.trusted():
            # A key is retired in case it was copied, so by itself it vouches for nothing.
            is_current = verdict.key == self._keyring.signer.public_key
            signer = "this_server" if held else "this_server_lost" if is_current else "retired"
        return Checked(verdict, conclude(verdict, signer, difference), seated)

    async def resolve(self, text: str, reached_at: str | None = None) -> archive.Found:
        """The hand to check for a pasted link. `reached_at` is the host that a browser knows this server by.

        Another server can show anything under one of our ids, so a verdict on our hand would vouch for it.
        """
        match = await find_pasted(self._redis, text)
        if match is None:
            raise Refusal("unknown_link" if pasted.links_in(text) else "not_a_link")
        link, found = match
        ours = {pasted.host_of(address) for address in (self._links.public_url, reached_at) if address}
        if link.server and (host := pasted.host_of(link.server)) not in ours:
            raise Refusal("other_server", server=host[:100], link=found.link)
        if link.bot not in (None, self._links.bot.lower()):
            raise Refusal("other_server", server=f"t.me/{link.bot}"[:100], link=found.link)
        return found


async def find_pasted(redis: Redis, text: str) -> tuple[pasted.Pasted, archive.Found] | None:
    """The first link in a text whose id is that of a hand here, whatever server the link leads to."""
    for link in pasted.links_in(text)[:_LINKS_TRIED]:
        if found := await archive.find(redis, link.link):
            return link, found
    return None


async def _hand_claimed(redis: Redis, claim: Claim) -> HandInfo | None:
    """The hand that a record claims to be: by its id or, if that was changed, its number and its secret."""
    if claim.hand and (hand_info := await archive.sealed(redis, claim.hand)):
        return hand_info
    hand_info = (
        await archive.at_table(redis, claim.table, claim.number) if claim.table and claim.number else None
    )
    return hand_info if hand_info and hand_info.secret.hex() == claim.secret else None
