"""The chat's pages of a sheet, its matches, a person's figures and luck, with the buttons between them."""

from collections.abc import Sequence
from dataclasses import replace

from service.botapi.keyboard import Button, Keyboard
from service.history import dealings, match_views, periods, sheet_files, sheets
from service.history.journal import read_journal
from service.history.luck import read_luck
from service.history.scopes import Scope
from service.history.sheets import PeriodView, Sheet
from service.history.statistics import statistics
from service.rooms import names
from service.rooms.naming import room_name
from service.tables.messages import File
from service.telegram.buttons import command_button
from service.telegram.context import Context
from service.telegram.drawing import sheets as drawn
from service.telegram.drawing.luck import luck_rows
from service.telegram.handlers.wallet import own_rooms
from service.telegram.sheet_buttons import LATEST, Page
from service.texts import Html

_MATCHES = 6
_OTHER_ROOMS = 6
_PASSES_LINKED = 10
_LABEL_CHARACTERS = 24
_PERIODS = ("tonight", "week", "month", "all")

Drawn = tuple[list[Html], Keyboard]


async def show(context: Context, scope: Scope, page: Page, *, is_turning: bool) -> None:
    """A page that is too long for one message is sent as several, and the last has the buttons."""
    if page.view in ("p", "c"):
        await _send_file(context, scope, page)
        return
    draw = {"s": _sheet, "m": _matches, "h": _hands, "f": _figures, "l": _luck}[page.view]
    rows, keyboard = await draw(context, scope, page)
    *earlier, last = drawn.in_messages(rows, context.heading)
    for number, text in enumerate(earlier):
        await replace(context, key=f"{context.key}:{number}").reply(text)
    await context.reply(last, [row for row in keyboard if row], in_place=is_turning and not earlier)


async def _send_file(context: Context, scope: Scope, page: Page) -> None:
    texts = context.texts
    sheet = await sheets.read_sheet(context.store.redis, scope, page.game, texts)
    if page.view == "c":
        file = File(sheet_files.file_name(sheet, "csv"), sheet_files.sheet_csv(sheet, texts))
    else:
        picture = await context.offload.run(sheet_files.sheet_picture, sheet, texts.language)
        file = File(sheet_files.file_name(sheet, "png"), picture, is_picture=True)
    await context.reply(drawn.sheet_heading(sheet, texts), file=file)


async def _sheet(context: Context, scope: Scope, page: Page) -> Drawn:
    texts = context.texts
    sheet = await sheets.read_sheet(context.store.redis, scope, page.game, texts)
    onward = [
        page._replace(view="m").button(texts("bot.sheet.matches")),
        page._replace(view="l").button(texts("bot.sheet.luck")),
        page._replace(view="p").button(texts("bot.sheet.picture")),
        page._replace(view="c").button(texts("bot.sheet.csv")),
    ]
    keyboard = [
        *([onward[:2], onward[2:]] if sheet.games else []),
        _games(context, page, sheet),
        *_periods(context, page, sheet.period),
        _app(context, page, "sheet"),
        *await _other_rooms(context, page),
    ]
    return drawn.sheet_rows(sheet, texts, context.rewards.sign), keyboard


async def _matches(context: Context, scope: Scope, page: Page) -> Drawn:
    redis, texts, words = context.store.redis, context.texts, scope.journal.words
    people = [words[page.owner] or None, words[page.other] or None]
    found = await match_views.matches_page(redis, [scope], page.game, people, _MATCHES, page.before, texts)
    first = page._replace(place="")
    opening = [
        page._replace(view="h", place=match.id).button(str(number))
        for number, match in enumerate(found.matches, 1)
    ]
    turning = [first.button(texts("bot.button.newest"))] if page.place else []
    if found.next:
        turning.append(page._replace(place=f"{found.next:x}").button(texts("bot.button.older")))
    keyboard = [*(opening[start : start + _MATCHES] for start in range(0, len(opening), _MATCHES)), turning]
    if page.owner:
        by_hand = command_button(texts("bot.matches.by_hand"), f"history {context.person.id}")
        keyboard += [[first._replace(view="f").button(texts("bot.matches.figures")), by_hand]]
        keyboard += await _other_rooms(context, first)
    else:
        keyboard.append([first._replace(view="s", other=0).button(texts("settings.back"))])
    rows = drawn.match_list(found.matches, texts, context.links, context.rewards.sign)
    nothing = texts.html("bot.matches.further" if found.next else "bot.sheet.empty")
    return [await _heading(context, scope, page, "bot.matches"), *(rows or [nothing])], keyboard


async def _hands(context: Context, scope: Scope, page: Page) -> Drawn:
    texts = context.texts
    grid = await match_views.match_grid(context.store.redis, scope, page.place, texts)
    back = page._replace(view="m", place="").button(texts("settings.back"))
    return drawn.match_rows(grid, texts, context.links, context.rewards.sign), [[back]]


async def _figures(context: Context, scope: Scope, page: Page) -> Drawn:
    redis, texts = context.store.redis, context.texts
    games = (await statistics(redis, [scope], page.game)).games
    heading = await _heading(context, scope, page._replace(other=0), "bot.statistics")
    keyboard = [
        *_periods(context, page, await sheets.period_view(redis, [scope], page.game, texts)),
        [page._replace(view="m").button(texts("bot.sheet.matches"))],
    ]
    return [heading, *drawn.statistics_rows(games, texts, context.rewards.sign)], keyboard


async def _luck(context: Context, scope: Scope, page: Page) -> Drawn:
    """Whoever opens it is shown their own. Its buttons then stay with that person, but for "Mine"."""
    redis, texts, journal = context.store.redis, context.texts, scope.journal
    page = page._replace(other=page.other or journal.number_of(context.person.id) or 0)
    luck = await read_luck(redis, scope, page.game, journal.words[page.other], texts)
    passes = []
    if luck.game and luck.passes:
        passes = (
            await dealings.page(redis, scope, luck.game, dealings.passed_wins, None, _PASSES_LINKED)
        ).hands
    onward = [
        page._replace(other=0).button(texts("bot.luck.mine")),
        page._replace(view="m").button(texts("bot.sheet.matches")),
        page._replace(view="s", other=0).button(texts("bot.luck.sheet")),
    ]
    keyboard = [
        onward,
        [_game(context, page, game) for game in luck.choices if game != luck.game],
        *_periods(context, page, luck.period),
        _app(context, page, "luck"),
        *await _other_rooms(context, page),
    ]
    return luck_rows(luck, passes, texts, context.links, context.rewards.sign), keyboard


async def _heading(context: Context, scope: Scope, page: Page, key: str) -> Html:
    texts, people = context.texts, [scope.journal.words[each] for each in (page.owner, page.other) if each]
    named = await sheets.names_of(context.store.redis, scope.room.id, people)
    return texts.html(
        key if people else "bot.matches.all",
        names=" × ".join(name or texts("top.erased") for name in named.values()),
        period=periods.title_of(scope.span, texts),
        room=room_name(scope.room, context.person.id, texts),
    )


def _games(context: Context, page: Page, sheet: Sheet) -> list[Button]:
    """For a period in which several were played."""
    choices: Sequence[str | None] = [None, *sheet.choices] if page.game or len(sheet.choices) > 1 else []
    return [_game(context, page, game) for game in choices if game != page.game]


def _game(context: Context, page: Page, game: str | None) -> Button:
    texts = context.texts
    label = f"{context.rewards.sign(game)} {texts(f'game.{game}')}" if game else texts("history.game.all")
    return page._replace(game=game).button(label)


def _periods(context: Context, page: Page, shown: PeriodView) -> Keyboard:
    steps = {"bot.sheet.earlier": shown.earlier, "bot.sheet.later": shown.later}
    return [
        [page._replace(period=key).button(context.texts(label)) for label, key in steps.items() if key],
        [page._replace(period=key).button(context.texts(f"period.{key}")) for key in _PERIODS],
    ]


def _app(context: Context, page: Page, name: str) -> list[Button]:
    """A group can hold only a direct link, whose parameter has no room for a tilde."""
    links, label = context.links, context.texts("bot.button.open_app")
    place = page.room + page.period.replace("~", "_")
    if context.in_group:
        return [Button(label, url=url)] if (url := links.direct_app(name[0] + place)) else []
    return [Button(label, app=f"{app}?{name}={place}")] if (app := links.app()) else []


async def _other_rooms(context: Context, page: Page) -> Keyboard:
    """In a private chat, the same page in each other room that has had a hand."""
    keyboard = []
    for room in (await own_rooms(context)).values():
        journal = await read_journal(context.store.redis, room.id)
        own = journal.number_of(context.person.id)
        if room.id != page.room and (own if page.owner else journal.head.lengths):
            name = names.shortened(room_name(room, context.person.id, context.texts), _LABEL_CHARACTERS)
            there = Page(page.view, room.id, None, "all" if page.owner else LATEST, page.owner and (own or 0))
            keyboard.append([there.button(f"📍 {name}")])
    return keyboard[:_OTHER_ROOMS]
