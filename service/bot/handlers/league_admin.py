"""`/event`: one message from which an admin opens or ends an event, reserves a game or begins a season."""

from engine.refusal import Refusal
from service.bot.buttons import command_button
from service.bot.drawing.parts import paragraphs
from service.bot.visit import Visit
from service.league import events, governing
from service.league.announcing import GAME_SIGNS, described
from service.league.days import open_games
from service.league.state import League, edit_league, read_league
from service.outbox import Button, Keyboard
from service.rooms.people import clean_name
from service.store.answer import Answer, done
from service.store.store import Work
from service.store.transaction import Transaction
from service.texts import Html, Texts, lines

CONFIRM_SECONDS = 600
"""A button stays in the chat for good, where a slip of the thumb must not end a season."""


async def panel(visit: Visit) -> None:
    """Whatever follows the command names the next event."""
    await require_admin(visit)
    name = clean_name(visit.argument, events.MAX_NAME_CHARACTERS + 1) if visit.argument else ""
    if len(name) > events.MAX_NAME_CHARACTERS:
        raise Refusal("event_name_long", most=events.MAX_NAME_CHARACTERS)

    async def draft(transaction: Transaction) -> Answer:
        league = await edit_league(transaction)
        if league.running_event(transaction.now):
            raise Refusal("event_running")
        league.draft_name = name
        return done()

    if name:
        (await commit(visit, draft)).accepted()
    await _show_panel(visit, name)


async def press(visit: Visit) -> Answer | None:
    if visit.toast is None:
        visit.argument = ""
        await panel(visit)
        return None
    await require_admin(visit)
    topic, now = visit.message.topic, visit.services.parlour.pace.now() // 1000
    match words(visit):
        case ["open", str(game), int(hours), int(mark)]:
            return await commit(visit, lambda change: events.open_event(change, game, hours, mark, topic))
        case ["reserve", str(game), int(on)]:
            return await _reserve(visit, game, bool(on))
        case ["end" | "season" as what, int(number)]:
            yes = _button(visit.texts(f"bot.event.confirm.{what}"), what, number, now + CONFIRM_SECONDS)
            await visit.reply(visit.texts.html(f"bot.event.warning.{what}", season=number), [[yes]])
            return None
        case ["end", int(number), int(expiry)] if expiry >= now:
            return await commit(visit, lambda change: events.end_event(change, number))
        case ["season", int(number), int(expiry)] if expiry >= now:
            return await commit(visit, lambda change: governing.begin_season(change, number, topic))
    raise Refusal("panel_stale")


async def require_admin(visit: Visit) -> None:
    if not (is_admin := await visit.is_admin()):
        raise Refusal("admin_unconfirmed" if is_admin is None else "admin_only")


async def commit(visit: Visit, work: Work) -> Answer:
    return await visit.services.parlour.store.transact(visit.room.id, work, visit.once)


def words(visit: Visit) -> list[int | str]:
    return [int(word) if word.isdecimal() else word for word in visit.argument.split()]


async def _reserve(visit: Visit, game: str, on: bool) -> Answer:
    async def change(transaction: Transaction) -> Answer:
        await governing.keep_for_events(transaction, game, on)
        return done("reserved" if on else "unreserved", game=visit.own_texts(f"game.{game}"))

    return await commit(visit, change)


async def _show_panel(visit: Visit, name: str) -> None:
    texts, parlour = visit.texts, visit.services.parlour
    league, games = await parlour.store.read(visit.room.id, read_league), open_games(visit.room)
    keyboard: Keyboard
    if event := league.running_event(parlour.pace.now()):
        state = texts.html("bot.event.running", **described(visit.room, event))
        keyboard = [[_button(texts("bot.event.end"), "end", event.number)]]
    else:
        state = texts.html("bot.event.choose_named" if name else "bot.event.choose", title=name)
        keyboard = [_lengths(texts, game, events.name_mark(name)) for game in games]
    for game in games:
        on = game not in league.events_only
        keyboard.append(
            [_button(texts(f"bot.event.{'reserve' if on else 'unreserve'}.{game}"), "reserve", game, int(on))]
        )
    season = _button(texts("bot.event.season"), "season", league.season + 1)
    keyboard.append([season, command_button(texts("bot.event.bars"), "bar")])
    await visit.reply(paragraphs(state, _summary(texts, league)), keyboard)


def _lengths(texts: Texts, game: str, mark: int) -> list[Button]:
    return [
        _button(f"{GAME_SIGNS[game]}{texts(f'bot.event.length.{hours}')}", "open", game, hours, mark)
        for hours in events.HOURS
    ]


def _summary(texts: Texts, league: League) -> Html:
    reserved = texts("bot.comma").join(texts(f"game.{game}") for game in league.events_only)
    barred = len({person for people in league.barred.values() for person in people})
    return lines(
        texts("top.season", season=league.season),
        texts("bot.event.reserved", games=reserved) if reserved else None,
        texts("bot.event.barred", count=barred) if barred else None,
    )


def _button(label: str, *action: int | str) -> Button:
    return command_button(label, " ".join(map(str, ("league", *action))))
