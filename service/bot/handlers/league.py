"""Rankings, in the room where somebody asks."""

from collections.abc import Awaitable, Callable

from service.bot.drawing.parts import signed
from service.bot.visit import Visit
from service.league.rankings import Place, Rankings
from service.league.state import read_league
from service.store.answer import Answer
from service.store.transaction import Transaction
from service.texts import lines


async def top(visit: Visit) -> None:
    async def look(transaction: Transaction) -> list[Place]:
        return await Rankings(transaction, visit.room, await read_league(transaction)).leaders(
            "week", "people"
        )

    leaders = await visit.services.parlour.store.read(visit.room.id, look)
    rows = [f"{row.place}. {row.name} {signed(row.chips)}" for row in leaders]
    await visit.reply(lines(visit.texts("top.week"), *rows))


COMMANDS: dict[str, Callable[[Visit], Awaitable[Answer | None]]] = {"top": top}
