"""A person's chips and past hands, in the room where they ask."""

from service import archive, history
from service.bot.buttons import command_button
from service.bot.drawing.parts import signed
from service.bot.visit import Visit
from service.rooms import wallets, zones
from service.store.answer import Answer, done
from service.store.transaction import Transaction
from service.texts import Html, lines

_SHOWN = 8


async def wallet(visit: Visit) -> None:
    async def look(transaction: Transaction) -> Answer:
        member = await wallets.enrol(transaction, visit.person)
        ready = wallets.daily_ready(visit.room, member, transaction.now)
        return done(balance=member.balance, held=member.held, daily=int(ready))

    parlour, texts = visit.services.parlour, visit.texts
    figures = (await parlour.store.transact(visit.room.id, look)).accepted().details
    if visit.toast and visit.in_group:
        visit.pop_up(visit.own_texts.html("bot.wallet", name=visit.person.name, **figures))
        return
    rows = []
    for entry in reversed(await wallets.entries(parlour.redis, visit.room.id, visit.person.id, -_SHOWN)):
        what = texts.html(f"bot.entry.{entry.kind}")
        rows.append(
            await _row(visit, entry.at, entry.chips, what, entry.source if entry.kind == "hand" else None)
        )
    keyboard = [[command_button(texts("bot.button.daily"), "daily")]] if figures["daily"] else []
    await visit.reply(lines(texts.html("bot.wallet", name=visit.person.name, **figures), "", *rows), keyboard)


async def daily(visit: Visit) -> Answer:
    async def claim(transaction: Transaction) -> Answer:
        return await wallets.claim_daily(transaction, visit.person)

    return await visit.services.parlour.store.transact(visit.room.id, claim, visit.once)


async def history_(visit: Visit) -> None:
    """A group is shown only the hands that were played in it."""
    room, texts = visit.room.id if visit.in_group else None, visit.texts
    hands = await history.recent(visit.services.parlour.redis, visit.person.id, _SHOWN, room)
    rows = [
        await _row(visit, hand.at, hand.net, texts.html(f"game.{hand.game}"), hand.hand) for hand in hands
    ]
    title = texts.html("bot.history" if rows else "bot.history.empty", name=visit.person.name)
    await visit.reply(lines(title, *rows))


async def _row(visit: Visit, at: int, chips: int, what: Html, hand: str | None) -> Html:
    dossier = await archive.sealed(visit.services.parlour.redis, hand) if hand else None
    if dossier and (url := visit.services.links.replay(dossier.link())):
        what = visit.texts.html("bot.link", url=url, label=what)
    elif dossier:
        what = visit.texts.html("bot.link.typed", link=dossier.link(), label=what)
    when = zones.local(at, visit.room.settings.zone)
    return visit.texts.html("bot.entry", when=f"{when:%m-%d %H:%M}", chips=signed(chips), what=what)
