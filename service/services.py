"""What the bot's handlers and the web's routes work with."""

from dataclasses import dataclass

from aiogram import Bot

from service.records.keyring import Keyring
from service.records.links import Links
from service.records.offload import Offload
from service.store.store import Store
from service.tables.table_store import TableStore
from service.telemetry.health import Health


@dataclass(frozen=True)
class Services:
    store: Store
    keyring: Keyring
    table_store: TableStore
    bot: Bot
    links: Links
    offload: Offload
    health: Health
