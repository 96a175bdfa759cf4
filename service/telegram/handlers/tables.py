"""Opening any game's table, and playing at it by typed command or button."""

from msgspec.structs import replace

from engine.refusal import Refusal
from service import ids
from service.botapi.keyboard import Button
from service.rooms import people
from service.rooms.naming import room_name
from service.store.answer import Answer, done
from service.tables import commands, entry
from service.tables.commands import Command, Request
from service.tables.croupier import Croupier
from service.tables.hosting import host_name
from service.tables.table import Table
from service.telegram.buttons import Pressed
from service.telegram.context import Context
from service.telegram.handlers.table_choice import friends_table, table_meant, table_named, tables_in_reach


async def seed(context: Context) -> Answer:
    if not context.argument:
        raise Refusal("seed_missing")
    tables = [
        table for table in await tables_in_reach(context) if table.takes_entropy_from(context.person.id)
    ]
    table = tables[0] if tables else await table_meant(context)
    return await _send(
        context, table.id, context.request(commands.Entropy(" ".join(context.argument.split())))
    )


async def leave(context: Context) -> Answer:
    return await _submit_naming(context, commands.Leave())


async def close(context: Context) -> Answer:
    return await _submit_naming(context, commands.Close())


async def press(context: Context, pressed: Pressed) -> Answer:
    request = replace(context.request(pressed.command), hand=pressed.hand, prompt=pressed.prompt)
    try:
        return await _send(context, pressed.table, request)
    except Refusal as refusal:
        return Answer.of(refusal)


async def open_app(context: Context) -> Answer | None:
    """Offers the table's Mini App.

    A group can't hold a Mini App button. Without a Main Mini App, the way in is the private chat.
    """
    links = context.links
    if links.public_url is None:
        raise Refusal("no_app")
    table = context.argument if ids.is_id(context.argument) else None
    if table is None and (context.in_group or context.argument):
        table = (await table_named(context)).id
    if table:
        await _require_own_room(context, table)
        (await entry.enter(context.table_store, context.client, table, context.person)).accepted()
    if context.toast and context.in_group:
        context.toast.url = links.start(f"t{table}")
        return None
    label = context.texts("bot.button.open_table" if table else "bot.button.open_app")
    url = links.direct_app(f"t{table}") or links.start(f"t{table}")
    button = Button(label, url=url) if context.in_group else Button(label, app=links.app(table))
    await context.reply(context.texts.html("bot.open_app"), [[button]])
    return None


async def play_in_chat(context: Context, table: str) -> Answer:
    """Moves a seat's prompts to the private chat, or says why none would arrive there."""
    person = context.person.id
    if not await context.table_store.read(table, lambda croupier: croupier.table.is_seated(person)):
        raise Refusal("not_seated")
    if not context.person.reachable:
        return done("seated_unreachable")
    answer = (await _send(context, table, context.request(commands.Attend(in_app=False)))).accepted()
    await _follow(context, table)
    return answer


async def open_table(context: Context, game: str, wanted: commands.Open | None = None) -> Answer:
    """Opens a table.

    A guest who asks for the game that they are playing is shown their friend's table again.
    """
    table_store = context.table_store
    if table := await friends_table(context, game):
        return await table_store.show(table.id, context.person)
    answer = await table_store.open(
        context.room.id,
        game,
        context.request(wanted or commands.Open()),
        context.once,
        topic=context.message.topic,
    )
    if not (answer.refused or context.in_group):
        await _follow(context, str(answer.details["table"]))
    return answer


async def submit(context: Context, command: Command, game: str | None = None) -> Answer:
    return await _send(context, (await table_meant(context, game)).id, context.request(command))


async def _submit_naming(context: Context, command: Command) -> Answer:
    """Submits a command whose argument may name a game or a table, and names the table in the answer."""

    def described(croupier: Croupier[Table]) -> str:
        texts, host = context.texts, host_name(croupier)
        table = texts(
            "bot.table.hosted" if host else "bot.table", game=texts(f"game.{croupier.table.game}"), name=host
        )
        if number := croupier.table.table_number:
            table = f"{texts('hall.table', number=number)} · {table}"
        return (
            table if context.in_group else f"{room_name(croupier.room, context.person.id, texts)} · {table}"
        )

    table = await table_named(context)
    context.heading = context.texts.html(
        "bot.guest.heading", room=await context.table_store.read(table.id, described)
    )
    return await _send(context, table.id, context.request(command))


async def _send(context: Context, table: str, request: Request) -> Answer:
    await _require_own_room(context, table)
    if context.in_group and isinstance(request.command, commands.Close):
        request = replace(request, is_admin=bool(await context.is_admin()))
    answer = await context.table_store.submit(table, request, context.once)
    is_playing_here = not (context.in_group or answer.refused or isinstance(request.command, commands.Leave))
    if is_playing_here or answer.reason.startswith(("seated", "came_back")):
        await _follow(context, str(answer.details.get("table", table)))
    return answer


async def _follow(context: Context, table: str) -> None:
    if context.person.table != table:
        await people.set_table(context.store.redis, context.person.id, table)


async def _require_own_room(context: Context, table: str) -> None:
    """Refuses a table of another room, since being in one group proves nothing about another."""
    if context.in_group and await context.table_store.room_of(table) != context.room.id:
        raise Refusal("not_present")
