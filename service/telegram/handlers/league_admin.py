"""`/event`: one message from which an admin opens or ends an event, reserves a game or begins a season."""

from engine.refusal import Refusal
from service.league import events, governing, seasons
from service.league.state import edit_league
from service.rooms.names import clean_name
from service.store.answer import Answer, done
from service.store.store import Work
from service.store.transaction import Transaction
from service.telegram import panels
from service.telegram.context import Context


async def panel(context: Context) -> Answer:
    """Shows the page of events. Whatever follows the command names the next event."""
    await require_admin(context)
    name = clean_name(context.argument, len(context.argument)) if context.argument else ""
    if len(name) > events.MAX_NAME_CHARACTERS:
        raise Refusal("event_name_long", most=events.MAX_NAME_CHARACTERS)

    def draft(transaction: Transaction) -> Answer:
        league = edit_league(transaction)
        if name and league.running_event(transaction.now):
            raise Refusal("event_running")
        league.draft_name = name
        return done()

    return await turn_to(context, "event", draft, anew=True)


async def press(context: Context) -> Answer:
    if context.toast is None:
        context.argument = ""
        return await panel(context)
    await require_admin(context)
    topic, now = context.message.topic, context.store.pace.now() // 1000
    match words(context):
        case ["home"]:
            return await turn_to(context, "event")
        case ["open", str(game), int(hours), int(mark)]:
            return await turn_to(context, "event", lambda t: events.open_event(t, game, hours, mark, topic))
        case ["reserve", str(game), int(on)]:
            return await _reserve(context, game, bool(on))
        case ["end" | "season" as what, int(number)]:
            return await turn_to(context, f"confirm {what} {number}")
        case ["end", int(number), int(expiry)] if expiry >= now:
            return await turn_to(context, "event", lambda t: events.end_event(t, number))
        case ["season", int(number), int(expiry)] if expiry >= now:
            return await turn_to(context, "event", lambda t: seasons.begin_season(t, number, topic))
    raise Refusal("panel_stale")


async def require_admin(context: Context) -> None:
    if not (is_admin := await context.is_admin()):
        raise Refusal("admin_unconfirmed" if is_admin is None else "admin_only")


async def turn_to(context: Context, page: str, work: Work | None = None, *, anew: bool = False) -> Answer:
    """Does the work and shows the page in one commit, so the message never lags what was changed."""

    def both(transaction: Transaction) -> Answer:
        answer = work(transaction) if work else done()
        panels.show(transaction, context, page, anew=anew)
        return answer

    return await context.store.transact(context.room.id, both, context.once)


def words(context: Context) -> list[int | str]:
    return [int(word) if word.isdecimal() else word for word in context.argument.split()]


async def _reserve(context: Context, game: str, on: bool) -> Answer:
    def change(transaction: Transaction) -> Answer:
        governing.keep_for_events(transaction, game, on)
        return done("reserved" if on else "unreserved", game=context.own_texts(f"game.{game}"))

    return await turn_to(context, "event", change)
