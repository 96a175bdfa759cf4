"""An admin's one message in a topic. It shows a page of the settings, of events or of bars."""

from service.bot import league_pages
from service.bot.drawing.parts import Drawing
from service.bot.drawing.settings import Pages
from service.bot.visit import Visit
from service.league.state import read_league
from service.outbox import Panel, Redraw, Urgency, enqueue
from service.rooms.room import load_room
from service.store.transaction import Transaction
from service.texts import Texts


def show(transaction: Transaction, visit: Visit, page: str, *, anew: bool = False) -> None:
    """A tap turns the page. A typed command, like `anew`, moves the message to the bottom of the chat."""
    panel = Panel(visit.room.id, None if visit.in_group else visit.person.id, visit.message.topic)
    enqueue(transaction, Redraw(visit.room.id, panel, Urgency.REPLY, anew or visit.toast is None, page))


async def draw(transaction: Transaction, panel: Panel, page: str, texts: Texts) -> Drawing:
    room, league = await load_room(transaction), await read_league(transaction)
    match page.split(" ", 2):
        case ["event"]:
            return league_pages.events(room, league, transaction.now, texts)
        case ["confirm", what, number]:
            return league_pages.confirmation(what, int(number), transaction.now, texts)
        case ["members", number, search]:
            found = await league_pages.members_named(transaction, search)
            return league_pages.members(found, league, int(number), texts, is_search=bool(search))
        case ["member", person]:
            return await league_pages.member(transaction, league, person, texts)
    return Pages(room, panel.topic, texts).draw(page)
