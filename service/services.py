"""What the bot's handlers and the web's routes work with."""

from dataclasses import dataclass

from aiogram import Bot

from service.health import Health
from service.links import Links
from service.offload import Offload
from service.parlour import Parlour
from service.tables.desk import Desk


@dataclass(frozen=True)
class Services:
    parlour: Parlour
    desk: Desk
    bot: Bot
    links: Links
    offload: Offload
    health: Health
