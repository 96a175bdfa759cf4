"""Opening tables, and playing at them by typed command or button."""

from msgspec.structs import replace

from engine.refusal import Refusal
from service import entry
from service.bot import typed
from service.bot.buttons import Pressed
from service.bot.drawing.seat import glance
from service.bot.handlers.whereabouts import friends_table, table_meant, tables_in_reach
from service.bot.visit import Visit
from service.outbox import Button
from service.rooms import people
from service.rooms.naming import room_name
from service.store.answer import Answer, done
from service.tables import commands
from service.tables.commands import Command, Request
from service.tables.croupier import Croupier
from service.tables.hosting import host_name
from service.tables.table import Table
from service.tables.turns import view_of

_GAMES = {
    "chinchiro": ("chinchiro", "dice", "骰子", "色子", "チンチロ", "チンチロリン", "サイコロ"),
    "zhuoji": ("mahjong", "zhuoji", "麻将", "麻將", "捉鸡", "麻雀", "マージャン"),
}


async def chinchiro(visit: Visit) -> Answer:
    return await _open(visit, "chinchiro", commands.Join())


async def mahjong(visit: Visit) -> Answer:
    is_quick = typed.plain(visit.argument) == "quick"
    return await _open(visit, "zhuoji", commands.Fill() if is_quick else commands.Join())


async def bet(visit: Visit) -> Answer:
    if typed.is_most(visit.argument):
        return await _submit(visit, commands.MaxBet(), "chinchiro")
    return await _submit(
        visit, commands.Bet(typed.amount(visit.argument, visit.person.language)), "chinchiro"
    )


async def deal(visit: Visit) -> Answer:
    return await _submit(visit, commands.Deal(), "chinchiro")


async def bank(visit: Visit) -> Answer:
    return await _submit(visit, commands.Bank(), "chinchiro")


async def roll(visit: Visit) -> Answer:
    return await _submit(visit, commands.Roll(), "chinchiro")


async def seed(visit: Visit) -> Answer:
    if not visit.argument:
        raise Refusal("seed_missing")
    tables = [table for table in await tables_in_reach(visit) if _takes_entropy(table, visit.person.id)]
    table = tables[0] if tables else await table_meant(visit)
    return await _send(visit, table.id, visit.request(commands.Entropy(" ".join(visit.argument.split()))))


async def leave(visit: Visit) -> Answer:
    return await _submit_naming(visit, commands.Leave())


async def close(visit: Visit) -> Answer:
    return await _submit_naming(visit, commands.Close())


async def press(visit: Visit, pressed: Pressed) -> Answer:
    request = replace(visit.request(pressed.command), hand=pressed.hand, prompt=pressed.prompt)
    try:
        return await _send(visit, pressed.table, request)
    except Refusal as refusal:
        return Answer.of(refusal)


async def open_app(visit: Visit) -> Answer | None:
    """A group can't hold a Mini App button. Without a Main Mini App, the way in is the private chat."""
    links = visit.services.links
    if links.public_url is None:
        raise Refusal("no_app")
    table = visit.argument or ((await table_meant(visit)).id if visit.in_group else None)
    if table:
        await _require_own_room(visit, table)
        (await entry.enter(visit.services, table, visit.person)).accepted()
    if visit.toast and visit.in_group:
        visit.toast.url = links.start(f"t{table}")
        return None
    label = visit.texts("bot.button.open_table" if table else "bot.button.open_app")
    url = links.direct_app(f"t{table}") or links.start(f"t{table}")
    button = Button(label, url=url) if visit.in_group else Button(label, app=links.app(table))
    await visit.reply(visit.texts.html("bot.open_app"), [[button]])
    return None


async def show_hand(visit: Visit) -> Answer | None:
    """By a tap, in an alert that nobody else sees. Typed, it brings the hand to the private chat."""
    table = visit.argument or (await table_meant(visit, "zhuoji")).id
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
    await _follow(visit, table)
    return answer


async def _open(visit: Visit, game: str, command: Command) -> Answer:
    """A guest who asks for the game that they are playing is shown their friend's table again."""
    desk = visit.services.desk
    if table := await friends_table(visit, game):
        return await desk.show(table.id, visit.person.id)
    answer = await desk.open(
        visit.room.id, game, visit.request(command), visit.once, topic=visit.message.topic
    )
    if not answer.refused and (game == "zhuoji" or not visit.in_group):
        await _follow(visit, str(answer.details["table"]))
    return answer


async def _submit(visit: Visit, command: Command, game: str | None = None) -> Answer:
    return await _send(visit, (await table_meant(visit, game)).id, visit.request(command))


async def _submit_naming(visit: Visit, command: Command) -> Answer:
    """The command may name a game, and its answer names the table."""

    async def described(croupier: Croupier) -> str:
        texts, host = visit.texts, await host_name(croupier)
        table = texts(
            "bot.table.hosted" if host else "bot.table", game=texts(f"game.{croupier.table.game}"), name=host
        )
        return table if visit.in_group else f"{room_name(croupier.room, visit.person.id, texts)} · {table}"

    word = typed.plain(visit.argument)
    game = next((game for game, words in _GAMES.items() if word in words), None)
    if word and game is None:
        raise Refusal("unknown_game")
    table = await table_meant(visit, game)
    visit.heading = visit.texts.html(
        "bot.guest.heading", room=await visit.services.desk.read(table.id, described)
    )
    return await _send(visit, table.id, visit.request(command))


async def _send(visit: Visit, table: str, request: Request) -> Answer:
    await _require_own_room(visit, table)
    if visit.in_group and isinstance(request.command, commands.Close):
        request = replace(request, is_admin=bool(await visit.is_admin()))
    answer = await visit.services.desk.submit(table, request, visit.once)
    is_playing_here = not (visit.in_group or answer.refused or isinstance(request.command, commands.Leave))
    if is_playing_here or answer.reason.startswith("seated"):
        await _follow(visit, str(answer.details.get("table", table)))
    return answer


def _takes_entropy(table: Table, person: str) -> bool:
    is_getting_ready = any(clock.kind == "ready" for clock in table.clocks.values())
    return table.match is None or (is_getting_ready and table.match.is_seated(person))


async def _follow(visit: Visit, table: str) -> None:
    if visit.person.table != table:
        await people.set_table(visit.services.parlour.redis, visit.person.id, table)


async def _require_own_room(visit: Visit, table: str) -> None:
    """Being in one group proves nothing about another group's table."""
    if visit.in_group and await visit.services.desk.room_of(table) != visit.room.id:
        raise Refusal("not_present")
