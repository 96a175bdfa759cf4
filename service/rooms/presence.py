"""Who has left a group or was removed from it, and hasn't been seen there since."""

from msgspec import Struct

from service.rooms.room import find_member
from service.store import keys
from service.store.transaction import Address, Transaction

_MAX_DEPARTED = 500


class _Departed(Struct):
    """The latest to go without ever having had a wallet. The Mini App may still know them as the group's."""

    people: list[str] = []


async def is_absent(transaction: Transaction, person: str) -> bool:
    if member := await find_member(transaction, person):
        return member.absent
    return person in await _departed(transaction)


async def set_absent(transaction: Transaction, person: str, absent: bool) -> None:
    if member := await find_member(transaction, person):
        member.absent = absent
    elif absent != (person in (departed := await _departed(transaction))):
        people = [*departed, person] if absent else [other for other in departed if other != person]
        transaction.add(_address(transaction), _Departed(people[-_MAX_DEPARTED:]))


async def _departed(transaction: Transaction) -> list[str]:
    return (await transaction.find(_address(transaction), _Departed) or _Departed()).people


def _address(transaction: Transaction) -> Address:
    return Address(keys.room(transaction.room), "departed")
