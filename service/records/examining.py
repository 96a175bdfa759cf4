"""The heavy parts of a check. They run in the second process, so this imports nothing of the server."""

from msgspec.structs import replace

from replays import comparing
from replays.comparing import Claim, Difference
from replays.frames import Player, players
from replays.reading import read
from replays.verdict import Verdict
from replays.verify import verify_record


def examine(data: bytes) -> tuple[Verdict, Claim, list[Player]]:
    record = read(data)
    verdict = verify_record(record)
    return verdict, comparing.claim(record), players(record) if verdict.valid else []


def compare(held: bytes, data: bytes) -> Difference | None:
    """Finds where a file differs from the stored record.

    A hand's id is not its link. Only a file made from the record, with its secret, is shown its lines.
    """
    ours, theirs = read(held), read(data)
    found = comparing.difference(ours, theirs)
    if found is None or comparing.claim(ours).secret == comparing.claim(theirs).secret:
        return found
    return replace(found, held=None, held_net=None)
