"""The bot's commands. A handler replies by itself, or returns the answer to pass on."""

from collections.abc import Awaitable, Callable

from service.bot.handlers import about, league, privacy, settings, tables, verify, wallet
from service.bot.visit import Visit
from service.store.answer import Answer

COMMANDS: dict[str, Callable[[Visit], Awaitable[Answer | None]]] = {
    "start": about.start,
    "help": about.help_,
    "rules": about.rules,
    "language": about.language,
    "settings": settings.settings,
    "privacy": privacy.privacy,
    "chinchiro": tables.chinchiro,
    "mahjong": tables.mahjong,
    "bet": tables.bet,
    "deal": tables.deal,
    "bank": tables.bank,
    "roll": tables.roll,
    "seed": tables.seed,
    "leave": tables.leave,
    "close": tables.close,
    "app": tables.open_app,
    "hand": tables.show_hand,
    "wallet": wallet.wallet,
    "daily": wallet.daily,
    "history": wallet.history_,
    "verify": verify.verify,
    **league.COMMANDS,
}
