"""What the bot's handlers and the web's routes work with."""

from dataclasses import dataclass

from aiogram import Bot

from service.parlour import Parlour
from service.records.links import Links
from service.records.offload import Offload
from service.tables.table_store import TableStore
from service.telemetry.health import Health


@dataclass(frozen=True)
class Services:
    parlour: Parlour
    table_store: TableStore
    bot: Bot
    links: Links
    offload: Offload
    health: Health
