"""Opening tables, and playing at them by typed command or button."""

from msgspec.structs import replace

from engine.refusal import Refusal
from service.bot import typed
from service.bot.buttons import Pressed
from service.bot.drawing.seat import glance
from service.bot.handlers.guests import at_latest_table
from service.bot.visit import Visit
from service.outbox import Button, Urgency
from service.rooms import people
from service.store.answer import Answer, done
from service.tables import commands
from service.tables.commands import Command, Request
from service.tables.croupier import Croupier
from service.tables.desk import admit
from service.tables.table import Table
from service.tables.turns import view_of


async def chinchiro(visit: Visit) -> Answer:
    return await _open(visit, "chinchiro", commands.Join())


async def mahjong(visit: Visit) -> Answer:
    is_quick = typed.plain(visit.argument) == "quick"
    return await _open(visit, "zhuoji", commands.Fill() if is_quick else commands.Join())


async def bet(visit: Visit) -> Answer:
    return await _submit(visit, commands.Bet(typed.amount(visit.argument)), "chinchiro")


async def deal(visit: Visit) -> Answer:
    return await _submit(visit, commands.Deal(), "chinchiro")


async def bank(visit: Visit) -> Answer:
    return await _submit(visit, commands.Bank(), "chinchiro")


async def roll(visit: Visit) -> Answer:
    return await _submit(visit, commands.Roll(), "chinchiro")


async def seed(visit: Visit) -> Answer:
    if not visit.argument:
        raise Refusal("seed_missing")
    return await _submit(visit, commands.Entropy(" ".join(visit.argument.split())))


async def leave(visit: Visit) -> Answer:
    return await _submit(visit, commands.Leave())


async def close(visit: Visit) -> Answer:
    return await _submit(visit, commands.Close())


async def press(visit: Visit, pressed: Pressed) -> Answer:
    request = replace(visit.request(pressed.command), hand=pressed.hand, prompt=pressed.prompt)
    try:
        return await _send(visit, pressed.table, request)
    except Refusal as refusal:
        return Answer.of(refusal)


async def open_app(visit: Visit) -> Answer | None:
    """A group can't hold a Mini App button, so a tap there leads to the private chat, which can."""
    links = visit.services.links
    if links.public_url is None:
        raise Refusal("no_app")
    table = visit.argument or (await _table_here(visit) if visit.in_group else None)
    if table:
        await _enter(visit, table)
    if visit.toast and visit.in_group:
        visit.toast.url = links.start(f"t{table}")
        return None
    label = visit.texts("bot.button.open_table" if table else "bot.button.open_app")
    button = (
        Button(label, url=links.start(f"t{table}")) if visit.in_group else Button(label, app=links.app(table))
    )
    await visit.reply(visit.texts.html("bot.open_app"), [[button]])
    return None


async def show_hand(visit: Visit) -> Answer | None:
    """By a tap, in an alert that nobody else sees. Typed, it brings the hand to the private chat."""
    table = visit.argument or await _table_here(visit, "zhuoji")
    if visit.toast is None:
        return await play_in_chat(visit, table)

    async def look(croupier: Croupier) -> str:
        match = croupier.table.match
        seat = match.seat_of(visit.person.id) if match else None
        if seat is None:
            raise Refusal("not_seated")
        if croupier.table.hand is None or croupier.hand.entry_open:
            raise Refusal("not_dealt")
        return glance(view_of(croupier, seat), visit.own_texts)

    visit.pop_up(await visit.services.desk.read(table, look))
    return None


async def play_in_chat(visit: Visit, table: str) -> Answer:
    """Moves a seat's prompts to the private chat, or says why none would arrive there."""

    async def is_seated(croupier: Croupier) -> bool:
        match = croupier.table.match
        return match is not None and match.is_seated(visit.person.id)

    if not await visit.services.desk.read(table, is_seated):
        raise Refusal("not_seated")
    if not visit.person.reachable:
        return done("seated_unreachable")
    answer = (await _send(visit, table, visit.request(commands.Attend(in_app=False)))).accepted()
    await people.set_table(visit.services.parlour.redis, visit.person.id, table)
    return answer


async def _open(visit: Visit, game: str, command: Command) -> Answer:
    desk = visit.services.desk
    answer = await desk.open(
        visit.room.id, game, visit.request(command), visit.once, topic=visit.message.topic
    )
    if not answer.refused and (game == "zhuoji" or not visit.in_group):
        await people.set_table(desk.parlour.redis, visit.person.id, str(answer.details["table"]))
    return answer


async def _submit(visit: Visit, command: Command, game: str | None = None) -> Answer:
    return await _send(visit, await _table_here(visit, game), visit.request(command))


async def _send(visit: Visit, table: str, request: Request) -> Answer:
    await _require_own_room(visit, table)
    if visit.in_group and isinstance(request.command, commands.Close):
        request = replace(request, is_admin=bool(await visit.is_admin()))
    answer = await visit.services.desk.submit(table, request, visit.once)
    if answer.reason.startswith("seated"):
        joined = str(answer.details.get("table", table))
        await people.set_table(visit.services.parlour.redis, visit.person.id, joined)
    return answer


async def _enter(visit: Visit, table: str) -> None:
    async def work(croupier: Croupier) -> Answer:
        await admit(croupier, visit.person, is_present=visit.in_group)
        # This tap may be the one that lets the button become a direct link.
        if visit.in_group and croupier.table.is_open:
            croupier.redraw(Urgency.REFRESH, hand=croupier.table.hand)
        return done()

    await _require_own_room(visit, table)
    (await visit.services.desk.change(table, work)).accepted()


async def _require_own_room(visit: Visit, table: str) -> None:
    """Being in one group proves nothing about another group's table."""
    if visit.in_group and await visit.services.desk.room_of(table) != visit.room.id:
        raise Refusal("not_present")


async def _table_here(visit: Visit, game: str | None = None) -> str:
    """The table that a typed command means: a match that the person sits in, or else this topic's newest."""

    async def look(croupier: Croupier) -> Table:
        return croupier.table

    here = [listed.id for listed in reversed(visit.room.tables) if listed.topic == visit.message.topic]
    tables = [await visit.services.desk.read(table, look) for table in here]
    if latest := await at_latest_table(visit, look):
        tables.insert(0, latest)
    tables = [table for table in tables if table.is_open and game in (None, table.game)]
    if not tables:
        raise Refusal("no_table_here")
    if not visit.in_group:
        return tables[0].id
    return min(tables, key=lambda table: _distance(table, visit.person.id)).id


def _distance(table: Table, person: str) -> int:
    return 1 if table.match is None else 0 if table.match.is_seated(person) else 2
