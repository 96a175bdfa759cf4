"""The bot's commands. A handler replies by itself, or returns the answer to pass on."""

from service.bot.handlers import about, league, privacy, settings, tables, verify, wallet
from service.bot.handlers.guests import Handler, in_room_played

COMMANDS: dict[str, Handler] = {
    "start": about.start,
    "help": about.help_,
    "rules": in_room_played(about.rules),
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
    "wallet": in_room_played(wallet.wallet),
    "daily": in_room_played(wallet.daily),
    "history": wallet.history_,
    "verify": verify.verify,
    **league.COMMANDS,
}
