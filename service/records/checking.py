"""Verification as the bot and the web offer it: against this server's keys and the hands that it holds."""

from typing import NamedTuple

from msgspec.structs import replace
from redis.asyncio import Redis

from engine.refusal import Refusal
from replays.comparing import Claim
from replays.conclusion import Conclusion, Signer, conclude
from replays.frames import Player
from replays.public_log.entries import Entry, Kind
from replays.reading import Unreadable
from replays.verdict import Check, Verdict
from service.records import archive, examining, pasted
from service.records.hand_info import HandInfo
from service.records.keyring import Keyring
from service.records.links import Links
from service.records.offload import Offload
from service.records.proofs import Proofs

_LINKS_TRIED = 5


class Checked(NamedTuple):
    verdict: Verdict
    conclusion: Conclusion
    players: list[Player]
    """As the file names them, if it passed its checks."""


class Checker:
    def __init__(
        self, redis: Redis, keyring: Keyring, links: Links, offload: Offload, proofs: Proofs
    ) -> None:
        self.proofs = proofs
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
        trusted = await self._keyring.trusted()
        signer = await self._signer(verdict, held) if verdict.key in trusted else "not_this_server"
        if verdict.logged and verdict.logged.key not in trusted:  # Anyone can make a log.
            checks = [Check("log", "skipped") if check.name == "log" else check for check in verdict.checks]
            verdict = replace(verdict, checks=checks)
        return Checked(verdict, conclude(verdict, signer, difference), seated)

    async def _signer(self, verdict: Verdict, held: HandInfo | None) -> Signer:
        """For one of this server's keys. An old one may have been copied, so alone it vouches for nothing."""
        revoked = self._keyring.revoked_from(verdict.key)
        if held and revoked is None:
            return "this_server"
        index = await self._index_in_log(verdict)
        if revoked is not None and (index is None or index >= revoked):
            return "revoked"
        if held or index is not None:
            return "this_server" if held else "this_server_lost"
        if verdict.key != self._keyring.signer.public_key:
            return "retired"
        was_logged = verdict.logged and verdict.logged.key == verdict.key
        return "this_server_forked" if was_logged else "this_server_lost"

    async def _index_in_log(self, verdict: Verdict) -> int | None:
        if not (verdict.opened and verdict.head):
            return None
        kind = Kind.CANCELLED if verdict.cancelled else Kind.SEALED
        seal = Entry(kind, 0, bytes.fromhex(verdict.opened.commitment), bytes.fromhex(verdict.head))
        return await (await self.proofs.log.tree()).index_of(seal)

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
