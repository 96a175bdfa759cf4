"""The few things that a room is told unasked. Each enters the outbox in the commit that caused it."""

from service import ids
from service.league.rankings import BOARDS, MEDALS, Period, Rankings
from service.league.state import Event
from service.outbox import Tell, enqueue
from service.rooms import zones
from service.rooms.room import Room
from service.store.transaction import Transaction
from service.texts import Texts

GAME_SIGNS = {"chinchiro": "🎲", "zhuoji": "🀄"}


def announce(
    transaction: Transaction, room: Room, topic: int | None, text: str, **details: int | str
) -> None:
    enqueue(transaction, Tell(ids.token(), room.id, room.owner, text, details, topic))


def title(texts: Texts, name: str | None, game: str) -> str:
    return name or texts(f"event.title.{game}")


def described(room: Room, event: Event) -> dict[str, str]:
    texts = Texts(room.settings.language)
    return {
        "title": title(texts, event.name, event.game),
        "game": texts(f"game.{event.game}"),
        "ends": zones.written(event.ends, room.settings.zone),
    }


async def podium(room: Room, rankings: Rankings, period: Period) -> str:
    """As plain text."""
    texts, parts = Texts(room.settings.language), []
    for board in BOARDS:
        rows = [
            f"{MEDALS[row.place]} {row.name or texts('top.erased')}  {_signed(row.chips)}"
            for row in await rankings.leaders(period, board)
            if row.place in MEDALS
        ]
        if rows:
            parts.append("\n".join([texts("top.computers"), *rows] if board == "computers" else rows))
    return "\n\n".join(parts) or texts("top.nobody")


def _signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "±0"
