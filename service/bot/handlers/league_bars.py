"""`/bar`: an admin keeps somebody from the tables or out of the rankings, or lets them back."""

from typing import get_args

from engine.refusal import Refusal
from service import ids
from service.bot import typed
from service.bot.buttons import command_button
from service.bot.handlers.league_admin import commit, require_admin, words
from service.bot.incoming import User
from service.bot.visit import Visit
from service.league import governing
from service.league.state import Bar, League, read_league
from service.rooms import people
from service.rooms.room import Member, find_member
from service.store.answer import Answer
from service.store.transaction import Transaction
from service.texts import lines

_BARS: dict[str, Bar] = {bar: bar for bar in get_args(Bar)}
_SIGNS: dict[Bar, str] = {"tables": "🚫", "ranking": "🙈"}
_PER_PAGE = 16
_LABEL_CHARACTERS = 14


async def bar(visit: Visit) -> None:
    """About whoever wrote the message that it replies to, or else the members whose name has the argument."""
    await require_admin(visit)
    if user := _replied_to(visit):
        person = await people.find_user(visit.services.parlour.redis, user.id)
        if person is None:
            raise Refusal("not_a_player")
        await _show_member(visit, person.id)
    else:
        await _show_members(visit, 0, typed.plain(visit.argument).removeprefix("@"))


async def press(visit: Visit) -> Answer | None:
    await require_admin(visit)
    if visit.toast is None:
        await _show_members(visit, 0)
        return None
    person, _, visit.argument = visit.argument.partition(" ")
    match words(visit):
        case [int(page)] if person == "page":
            await _show_members(visit, page)
        case [] if ids.is_id(person):
            await _show_member(visit, person)
        case [str(what), int(on)] if ids.is_id(person) and what in _BARS:
            return await commit(
                visit, lambda change: governing.set_bar(change, person, _BARS[what], bool(on))
            )
        case _:
            raise Refusal("panel_stale")
    return None


def _replied_to(visit: Visit) -> User | None:
    """In a forum, a message that replies to nothing is sent as a reply to the start of its topic."""
    replied = visit.message.reply_to_message
    if visit.toast or replied is None or replied.message_id == visit.message.topic:
        return None
    return replied.author


async def _show_members(visit: Visit, page: int, search: str = "") -> None:
    async def look(transaction: Transaction) -> tuple[League, list[Member]]:
        return await read_league(transaction), await governing.members(transaction)

    league, members = await visit.services.parlour.store.read(visit.room.id, look)
    found = [member for member in members if search in typed.plain(member.name)]
    if not found:
        raise Refusal("no_such_player" if search else "no_players")
    if search and len(found) == 1:
        await _show_member(visit, found[0].person)
        return

    def signs(member: Member) -> str:
        return "".join(sign for bar, sign in _SIGNS.items() if member.person in league.barred_from(bar))

    found.sort(key=lambda member: (not signs(member), member.absent, typed.plain(member.name), member.person))
    shown = found[page * _PER_PAGE :][:_PER_PAGE]
    buttons = [
        command_button(signs(member) + _short(member.name), f"bars {member.person}") for member in shown
    ]
    keyboard = [buttons[start : start + 2] for start in range(0, len(buttons), 2)]
    if len(found) > (page + 1) * _PER_PAGE and not search:
        keyboard.append([command_button(visit.texts("bot.bar.more"), f"bars page {page + 1}")])
    await visit.reply(visit.texts.html("bot.bar.choose"), keyboard)


async def _show_member(visit: Visit, person: str) -> None:
    async def look(transaction: Transaction) -> tuple[League, Member | None]:
        return await read_league(transaction), await find_member(transaction, person)

    texts, (league, member) = visit.texts, await visit.services.parlour.store.read(visit.room.id, look)
    if member is None or not member.name:
        raise Refusal("not_a_player")
    states, keyboard = [], []
    for bar in _SIGNS:
        is_barred = person in league.barred_from(bar)
        states.append(texts(f"bot.bar.{'barred' if is_barred else 'free'}.{bar}"))
        label = texts(f"bot.bar.{'lift' if is_barred else 'impose'}.{bar}")
        keyboard.append([command_button(label, f"bars {person} {bar} {not is_barred:d}")])
    await visit.reply(lines(texts.html("bot.bar.member", name=member.name), *states), keyboard)


def _short(name: str) -> str:
    return name if len(name) <= _LABEL_CHARACTERS else name[: _LABEL_CHARACTERS - 1] + "…"
