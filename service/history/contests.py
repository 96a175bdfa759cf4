"""Which lines of the journal belong to each season and event. Both stay for good."""

from msgspec.structs import replace
from redis.asyncio import Redis

from service.history.journal import Contest, ContestKind, Journal, edit_head
from service.store import keys
from service.store.connection import call
from service.store.transaction import Transaction, pack, unpack

_OPEN = 2
"""Of each kind. The last season's hands can still be running when the next has begun."""


def begin(transaction: Transaction, blank: Contest) -> Contest:
    """The stored contest of that kind and number, which is added if it is new."""
    head = edit_head(transaction)
    if known := next((each for each in head.contests if each.key == blank.key), None):
        return known
    head.contests.append(begun := replace(blank, runs={}))
    for old in [each for each in head.contests if each.kind == blank.kind]:
        if old.number <= blank.number - _OPEN:
            head.contests.remove(old)
            transaction.write("HSET", _past_key(transaction.room), old.key, pack(old))
    return begun


def extend(transaction: Transaction, blank: Contest, game: str, at: int, position: int) -> None:
    contest = begin(transaction, blank)
    contest.first, contest.last = contest.first or at, at
    runs = contest.runs.setdefault(game, [])
    start = runs.pop()[0] if runs and runs[-1][1] == position else position
    runs.append((start, position + 1))


def latest_number(journal: Journal, kind: ContestKind) -> int:
    """0 if there has been no event."""
    numbers = (each.number for each in journal.head.contests if each.kind == kind)
    return max(numbers, default=int(kind == "season"))


async def read(redis: Redis, journal: Journal, kind: ContestKind, numbers: range) -> list[Contest]:
    """One that the journal never saw, having ended before it began, has no hands."""
    blanks = [Contest(kind, number) for number in numbers]
    wanted = [blank.key for blank in blanks]
    stored = await call(redis, "HMGET", _past_key(journal.room), *wanted) if wanted else ()
    past = [unpack(data, Contest) for data in stored if data]
    known = {each.key: each for each in (*past, *journal.head.contests)}
    return [known.get(blank.key, blank) for blank in blanks]


def _past_key(room: str) -> str:
    return keys.of_room(room, "contests")
