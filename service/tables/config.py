"""What the wiring gives to every table. Through the hooks alone do tables call the layers above them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.hand import Hand
from service.pace import Pace
from service.records.hand_info import HandInfo
from service.records.keyring import Keyring
from service.rooms.people import Person
from service.store.transaction import Transaction
from service.tables.table import Table


@dataclass(frozen=True)
class Hooks:
    """Each runs inside the table's commit."""

    is_barred: Callable[[Transaction, str], bool]
    allowed_until: Callable[[Transaction, str], int | None]
    """For a game that may only be played at times, when the present one ends; now, if this is none."""
    on_sealed: Callable[[Transaction, Table, HandInfo, Hand[Any]], None]
    """For a hand that was played. It notes in the `HandInfo` any rewards that it pays."""
    on_erased: Callable[[Transaction, Person], None]
    """For each room from which a person is being erased."""


@dataclass(frozen=True)
class TableConfig:
    pace: Pace
    keyring: Keyring
    hooks: Hooks
    sends_records: bool
    """As files to the chat, on a server with no public address to link to."""
