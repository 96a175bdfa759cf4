"""People. Rooms and hands know a person by an id of our own; only this document holds Telegram's."""

from collections.abc import Callable

from msgspec import Struct
from redis.asyncio import Redis

from engine.refusal import Refusal
from service.ids import new_id
from service.rooms.names import clean_name
from service.store import keys
from service.store.connection import call
from service.store.swap import update
from service.store.transaction import Transaction, pack, unpack
from service.texts import Language, language_of

_ERASING = b"erasing"
"""What a Telegram id leads to during an erasure, so that nothing new is kept about them until it is done."""
_ERASING_SECONDS = 3600
"""It is renewed while the erasure goes on, and must lock nobody out if the request is ever lost."""

_EARLIER_TABLES = 5


class Person(Struct):
    id: str
    user: int
    """Telegram's id for them, which is also their private chat's."""
    name: str
    room: str
    """Their own room."""
    language: Language = "en"
    chose_language: bool = False
    reachable: bool = False
    """Whether the bot may write to them, as far as it knows."""
    table: str | None = None
    """The table that they last played at from their private chat."""
    earlier_tables: list[str] = []
    """The latest first."""

    @property
    def tables(self) -> list[str]:
        return [self.table, *self.earlier_tables] if self.table else []


async def meet(redis: Redis, user: int, name: str, language_code: str | None) -> Person:
    """The person behind a Telegram user, new or known, with their present name."""
    while (known := await call(redis, "GET", keys.user(user))) is None:
        await call(redis, "SETNX", keys.user(user), new_id())
    if known == _ERASING:
        raise Refusal("being_erased")
    # Asked apart, since a cluster's failover can lose one of the two keys and keep the other.
    if not await redis.exists(keys.person(known.decode())):
        person = Person(known.decode(), user, clean_name(name), new_id(), language_of(language_code))
        await call(redis, "SETNX", keys.person(person.id), pack(person))

    def refresh(person: Person) -> None:
        person.name = clean_name(name)
        if language_code and not person.chose_language:
            person.language = language_of(language_code)

    return await change(redis, known.decode(), refresh)


async def find(redis: Redis, person: str) -> Person | None:
    data = await call(redis, "GET", keys.person(person))
    return None if data is None else unpack(data, Person)


def find_in(transaction: Transaction, person: str) -> Person | None:
    data = transaction.query("GET", keys.person(person))
    return None if data is None else unpack(data, Person)


async def find_user(redis: Redis, user: int) -> Person | None:
    known = await call(redis, "GET", keys.user(user))
    return None if known is None else await find(redis, known.decode())


async def unlink(redis: Redis, person: Person) -> bool:
    """Deletes them, and has `meet` refuse their Telegram id until `release`. False if they were gone."""
    if await call(redis, "GET", keys.user(person.user)) in (None, _ERASING, person.id.encode()):
        await call(redis, "SET", keys.user(person.user), _ERASING, "EX", _ERASING_SECONDS)
    return bool(await call(redis, "DEL", keys.person(person.id)))


async def release(redis: Redis, user: int) -> None:
    """Unlinks the Telegram user, who can then start as somebody new."""
    if await call(redis, "GET", keys.user(user)) == _ERASING:
        await call(redis, "DEL", keys.user(user))


async def change(redis: Redis, person: str, how: Callable[[Person], None]) -> Person:
    return await update(redis, keys.person(person), Person, how)


async def choose_language(redis: Redis, person: str, language: Language) -> Person:
    def choose(chooser: Person) -> None:
        chooser.language, chooser.chose_language = language, True

    return await change(redis, person, choose)


async def set_reachable(redis: Redis, person: str, reachable: bool) -> Person:
    return await change(redis, person, lambda changed: setattr(changed, "reachable", reachable))


async def set_table(redis: Redis, person: str, table: str) -> Person:
    def follow(player: Person) -> None:
        others = [earlier for earlier in player.tables if earlier != table]
        player.table, player.earlier_tables = table, others[:_EARLIER_TABLES]

    return await change(redis, person, follow)
