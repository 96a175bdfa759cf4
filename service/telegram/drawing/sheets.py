"""The texts of a sheet, a list of matches, one match's hands, and a person's statistics."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from replays.names import isolated
from replays.texts import signed
from service.history.match_views import GridHand, MatchGrid, MatchLine, MatchPlayer
from service.history.sheets import Sheet, SheetPart, SheetRow, shown_names
from service.history.statistics import GameStatistics
from service.league.rankings import MEDALS
from service.records.links import Links
from service.telegram.drawing.message import fits
from service.texts import Html, Texts, lines

Sign = Callable[[str], str]
"""Gives a game's emoji."""

_BLANK = Html("")
_NAMES_IN_A_LIST = 8
_OPPONENTS = 12


def in_messages(rows: Iterable[Html], above: Html | None) -> list[Html]:
    """Rows joined into as few messages as Telegram takes. Each leaves room for what goes `above` it."""
    messages: list[Html] = []
    for row in rows:
        if messages and fits(lines(above, messages[-1], row)):
            messages[-1] = lines(messages[-1], row)
        elif row:
            messages.append(row)
    return messages


def sheet_heading(sheet: Sheet, texts: Texts) -> Html:
    when = texts("bot.sheet.when", played=sheet.played, zone=sheet.zone) if sheet.played else None
    return lines(texts.html("bot.sheet", period=sheet.period.title, room=sheet.room_name), when)


def sheet_rows(sheet: Sheet, texts: Texts, sign: Sign) -> list[Html]:
    """A person's row has no markup, since a message may hold only a hundred pieces of it."""
    names, rows = shown_names(sheet, texts), [sheet_heading(sheet, texts)]

    def row(each: SheetRow) -> Html:
        place = MEDALS[each.place] if each.place in MEDALS and each.net > 0 else f"{each.place}."
        hands = texts("history.count", count=each.hands)
        return texts.html(
            "bot.sheet.row", place=place, name=names[each.person], chips=signed(each.net), hands=hands
        )

    for part in filter(None, (*sheet.games, sheet.total)):
        house = texts.html("bot.sheet.house", chips=signed(part.house))
        rows += [_BLANK, _part_heading(part, texts, sign), *map(row, part.rows), house]
    return rows if sheet.games else [*rows, _BLANK, texts.html("bot.sheet.empty")]


def _part_heading(part: SheetPart, texts: Texts, sign: Sign) -> Html:
    title = texts(f"game.{part.game}" if part.game else "card.sheet.total")
    hands = texts("history.count", count=part.hands)
    return texts.html("bot.sheet.part", sign=sign(part.game) if part.game else "Σ", game=title, hands=hands)


def match_list(matches: Sequence[MatchLine], texts: Texts, links: Links, sign: Sign) -> list[Html]:
    """Each has the number of the button that opens it."""
    rows = []
    for day, numbered in groupby(enumerate(matches, 1), lambda each: each[1].day):
        rows += [_BLANK, texts.html("bot.matches.day", day=day)]
        for number, match in numbered:
            title, url = lines(_match_title(match, texts)), links.replay(match.link)
            title = texts.html("bot.link", url=url, label=title) if url else title
            ranked = sorted(match.players, key=lambda player: -player.net)
            results = [f"{_name(player, texts)} {signed(player.net)}" for player in ranked]
            shown = results[:_NAMES_IN_A_LIST] + ["…"] * (len(results) > _NAMES_IN_A_LIST)
            rows.append(
                texts.html(
                    "bot.matches.row", number=number, time=match.time, sign=sign(match.game), title=title
                )
            )
            rows.append(lines(" · ".join(shown)))
    return rows


def match_rows(grid: MatchGrid, texts: Texts, links: Links, sign: Sign) -> list[Html]:
    match = grid.match
    heading = texts.html(
        "bot.match", sign=sign(match.game), title=_match_title(match, texts), day=match.day, time=match.time
    )
    totals = [
        lines(
            f"{_name(player, texts)}  {signed(player.net)}",
            *(texts(f"{match.game}.title.{title}") for title in titles),
            separator=" · ",
        )
        for player, titles in sorted(zip(match.players, grid.titles, strict=True), key=lambda it: -it[0].net)
    ]
    house = [texts.html("bot.match.house", chips=signed(match.house))] if match.house else []
    return [heading, *totals, *house, _BLANK, *(_hand_row(match, hand, texts, links) for hand in grid.hands)]


def hand_link(game: str, number: int, link: str, texts: Texts, links: Links) -> Html:
    label = lines(texts(f"card.number.{game}", number=number))
    if url := links.replay(link):
        return texts.html("bot.link", url=url, label=label)
    return texts.html("bot.link.typed", link=link, label=label)


def _hand_row(match: MatchLine, hand: GridHand, texts: Texts, links: Links) -> Html:
    label = hand_link(match.game, hand.number, hand.link, texts, links)
    results = [
        f"{_name(player, texts)} {signed(cell.net)}"
        + (f" ({texts(f'{match.game}.hand.{cell.name}')})" if cell.name else "")
        for player, cell in zip(match.players, hand.cells, strict=True)
        if cell
    ]
    return lines(label, " · ".join(results), separator="  ")


def statistics_rows(games: Sequence[GameStatistics], texts: Texts, sign: Sign) -> list[Html]:
    rows = []
    for each in games:
        figures, game = each.figures, texts(f"game.{each.game}")
        hands = texts("history.count", count=figures["hands"])
        kinds = [f"{texts(f'{each.game}.hand.{kind.hand}')} ×{kind.count:,}" for kind in each.kinds]
        won, lost, net = (figures.get(name, 0) for name in ("won", "lost", "net"))
        rows += [
            _BLANK,
            texts.html("bot.sheet.part", sign=sign(each.game), game=game, hands=hands),
            texts.html("bot.statistics.results", chips=signed(net), won=won, lost=lost),
            *([lines(" · ".join(kinds))] if kinds else []),
            *([texts.html("bot.statistics.opponents")] if each.opponents else []),
        ]
        rows += [
            texts.html(
                "bot.statistics.opponent",
                name=opponent.name or texts("top.erased"),
                ahead=opponent.yours.get("ahead", 0),
                behind=opponent.theirs.get("ahead", 0),
                hands=texts("history.count", count=opponent.yours["hands"]),
                chips=signed(opponent.yours.get("net", 0)),
            )
            for opponent in each.opponents[:_OPPONENTS]
        ]
    return rows or [_BLANK, texts.html("bot.sheet.empty")]


def _match_title(match: MatchLine, texts: Texts) -> str:
    table = [texts("hall.table", number=match.table_number)] if match.table_number else []
    return " · ".join([texts(f"game.{match.game}"), *table, texts("history.count", count=match.hands)])


def _name(player: MatchPlayer, texts: Texts) -> str:
    if player.person is None:
        return texts("seat.computer", number=player.seat + 1)
    return isolated(player.name) if player.name else texts("top.erased")
