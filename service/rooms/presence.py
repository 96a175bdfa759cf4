"""Who has left a group or was removed from it, and hasn't been seen there since."""

from msgspec import Struct

from service.rooms.room import edit_member, find_member
from service.store import keys
from service.store.transaction import Address, Transaction

_MAX_DEPARTED = 500


class _Departed(Struct):
    """The latest to go without ever having had a wallet. The Mini App may still know them as the group's."""

    people: list[str] = []


def is_absent(transaction: Transaction, person: str) -> bool:
    if member := find_member(transaction, person):
        return member.absent
    return person in _departed(transaction)


def set_absent(transaction: Transaction, person: str, absent: bool) -> None:
    if member := find_member(transaction, person):
        if member.absent != absent:
            edit_member(transaction, person).absent = absent
    elif absent != (person in (departed := _departed(transaction))):
        people = [*departed, person] if absent else [other for other in departed if other != person]
        transaction.put(_address(transaction), _Departed(people[-_MAX_DEPARTED:]))


def _departed(transaction: Transaction) -> list[str]:
    return (transaction.find(_address(transaction), _Departed) or _Departed()).people


def _address(transaction: Transaction) -> Address:
    return Address(keys.room(transaction.room), "departed")
