"""The few things that a room is told unasked. Each enters the outbox in the commit that caused it."""

from replays.names import isolated
from service import ids
from service.league.rankings import BOARDS, Rankings, Tally
from service.league.state import Event
from service.rooms import zones
from service.rooms.room import Room
from service.store.job_queue import enqueue
from service.store.transaction import Transaction
from service.tables.messages import Tell
from service.texts import Texts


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


def podium(room: Room, rankings: Rankings, tally: Tally) -> str:
    """The medallists of each board, as plain text."""
    texts, parts = Texts(room.settings.language), []
    leaders = {board: rankings.leaders(tally, board) for board in BOARDS}
    for board, ranks in leaders.items():
        rows = [
            f"{row.medal} {isolated(row.name) or texts('top.erased')}  {row.chips:+,}"
            for row in ranks
            if row.medal
        ]
        if rows:
            parts.append("\n".join([texts("top.computers"), *rows] if board == "computers" else rows))
    return "\n\n".join(parts) or texts("top.no_winner" if any(leaders.values()) else "top.nobody")
