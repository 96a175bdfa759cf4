"""`/settings [page [value]]`: one message that a room's admins page through and change by its buttons."""

from engine.refusal import Refusal
from service.bot import panels, typed
from service.bot.drawing.settings import PAGES
from service.bot.visit import Visit
from service.rooms import options, people
from service.rooms.room import load_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction
from service.texts import language_of


async def settings(visit: Visit) -> Answer:
    if not (is_admin := await visit.is_admin()):
        raise Refusal("admin_unknown" if is_admin is None else "admin_only")
    name, _, word = " ".join(typed.plain(visit.argument).split()).partition(" ")
    if name and name not in PAGES:
        raise Refusal("unknown_setting")
    parlour, topic = visit.services.parlour, visit.message.topic

    async def work(transaction: Transaction) -> Answer:
        if word:
            options.change(await load_room(transaction), name, word, topic)
        panels.show(transaction, visit, _page(name, word), anew=not name)
        return done("saved" if word and visit.toast else "ok")

    # A private chat's panel is drawn in the person's language, so that has to change first.
    if name == "language" and word in options.OPTIONS[name].values and not visit.in_group:
        await people.choose_language(parlour.redis, visit.person.id, language_of(word))
    return await parlour.store.transact(visit.room.id, work, visit.once)


def _page(name: str, word: str) -> str:
    """After a change, the page that lists what was changed."""
    if word and name in options.OPTIONS:
        return options.OPTIONS[name].page
    return "home" if not name or (word and name == "reset") else name
