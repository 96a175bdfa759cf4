"""`/bar`: an admin keeps somebody from the tables or out of the rankings, or lets them back."""

from functools import partial

from engine.refusal import Refusal
from service import ids
from service.bot import typed
from service.bot.handlers.league_admin import require_admin, turn_to, words
from service.bot.incoming import User
from service.bot.league_pages import members_named
from service.bot.visit import Visit
from service.league import bars, governing
from service.league.state import BARS, Bar, read_league
from service.rooms import people, wallets
from service.rooms.people import Person
from service.rooms.room import find_member
from service.store.answer import Answer, done
from service.store.transaction import Transaction

_BARS: dict[str, Bar] = {bar: bar for bar in BARS}


async def bar(visit: Visit) -> Answer:
    """About whoever wrote the message that it replies to, or else the members whose name has the argument."""
    await require_admin(visit)
    if user := _replied_to(visit):
        person = await people.find_user(visit.services.parlour.redis, user.id)
        if person is None:
            raise Refusal("not_a_player")
        await visit.services.parlour.store.transact(visit.room.id, partial(_list_if_barred, person))
        return await _show_member(visit, person.id, anew=True)
    return await _show_members(visit, 0, typed.plain(visit.argument), anew=True)


async def press(visit: Visit) -> Answer:
    await require_admin(visit)
    if visit.toast is None:
        return await _show_members(visit, 0)
    person, _, visit.argument = visit.argument.partition(" ")
    match words(visit):
        case [int(page)] if person == "page":
            return await _show_members(visit, page)
        case [] if person == "erased":
            return await turn_to(visit, "event", governing.lift_erased)
        case [] if ids.is_id(person):
            return await _show_member(visit, person)
        case [str(what), int(on)] if ids.is_id(person) and what in _BARS:
            return await turn_to(
                visit, f"member {person}", lambda t: governing.set_bar(t, person, _BARS[what], bool(on))
            )
    raise Refusal("panel_stale")


async def _list_if_barred(person: Person, transaction: Transaction) -> Answer:
    """Somebody barred who is back from an erasure can't play, and so may not be a member yet."""
    if await bars.bars_on(transaction, person.id):
        await wallets.enrol(transaction, person)
        await bars.recognise(transaction, person.id)
    return done()


def _replied_to(visit: Visit) -> User | None:
    """In a forum, a message that replies to nothing is sent as a reply to the start of its topic."""
    replied = visit.message.reply_to_message
    if visit.toast or replied is None or replied.message_id == visit.message.topic:
        return None
    return replied.author


async def _show_members(visit: Visit, page: int, asked: str = "", *, anew: bool = False) -> Answer:
    search = asked.removeprefix("@")
    found = await visit.services.parlour.store.read(visit.room.id, lambda t: members_named(t, search))
    if (
        not (found or search)
        and (await visit.services.parlour.store.read(visit.room.id, read_league)).erased_bars
    ):
        return await turn_to(visit, "members 0 ", anew=anew)
    if not found and search != asked:
        raise Refusal("no_usernames")
    if not found:
        raise Refusal("no_such_player" if search else "no_players")
    if search and len(found) == 1:
        return await _show_member(visit, found[0].person, anew=anew)
    return await turn_to(visit, f"members {page} {search}", anew=anew)


async def _show_member(visit: Visit, person: str, *, anew: bool = False) -> Answer:
    member = await visit.services.parlour.store.read(visit.room.id, lambda t: find_member(t, person))
    if member is None or not member.name:
        raise Refusal("not_a_player")
    return await turn_to(visit, f"member {person}", anew=anew)
