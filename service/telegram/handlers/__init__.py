"""The bot's commands. A handler replies by itself, or returns the answer to pass on."""

from service.store.answer import Answer
from service.telegram.context import Context
from service.telegram.handlers import about, league, privacy, settings, tables, verify, wallet
from service.telegram.handlers.guests import Handler, in_room_played

MOVES = frozenset(("chinchiro", "mahjong", "bet", "deal", "bank", "roll", "seed", "leave", "close"))
"""The commands that act on a table as it is now, and so must be fresh."""


def _then_review(handler: Handler) -> Handler:
    """For the admins' commands that can bar a player or keep a game for events, which open tables follow."""

    async def handle(context: Context) -> Answer | None:
        answer = await handler(context)
        await context.services.table_store.review(context.room.id)
        return answer

    return handle


COMMANDS: dict[str, Handler] = {
    "start": about.start,
    "help": about.help_,
    "rules": in_room_played(about.rules),
    "language": about.language,
    "settings": settings.settings,
    "group": settings.of_group,
    "id": about.chat_id,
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
    **{name: _then_review(league.COMMANDS[name]) for name in ("league", "bar", "bars")},
}
