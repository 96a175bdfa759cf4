"""The hall in a chat: a few lines for each open table, and buttons that bring one up or open another."""

from collections.abc import Sequence

from engine.events import RuleValues
from replays.names import isolated
from service.botapi.keyboard import Keyboard
from service.rooms.house_rules import name
from service.rooms.names import shortened
from service.tables.hall import Opening
from service.tables.listing import Listing
from service.telegram.buttons import command_button
from service.telegram.drawing.message import paragraphs
from service.telegram.drawing.rows import rows
from service.texts import Html, Texts, lines

_NAME_CHARACTERS = 12
_MOST_NAMES = 4
_MOST_RULES = 3
_DETAILED_TABLES = 10
"""With more, rules go unnamed, so that a full room still fits one message."""


def text(tables: Sequence[Listing], texts: Texts) -> Html:
    listed = [_table(table, texts, with_rules=len(tables) <= _DETAILED_TABLES) for table in tables]
    return paragraphs(texts.html("bot.hall.title"), *(listed or [texts.html("hall.empty")]))


def keyboard(tables: Sequence[Listing], openings: Sequence[Opening], texts: Texts) -> Keyboard:
    shown = [
        command_button(
            f"{'🪑' if table.offer == 'sit' else '👀'} {_title(table, texts)}", f"tables {table.id}"
        )
        for table in tables
    ]
    opened = [
        command_button(
            f"➕ {each.name or texts(f'game.{each.game}')}", f"tables open {each.game} {each.way or 0}"
        )
        for each in openings
    ]
    return [*rows(shown, 3), *rows(opened, 2)]


def terms_line(terms: RuleValues, texts: Texts) -> list[str]:
    return [
        *([texts("hall.stake", stake=terms["stake"])] if "stake" in terms else []),
        *([texts("hall.hands", count=terms["hands"])] if "hands" in terms else []),
        *([texts("hall.untimed")] if terms.get("untimed") else []),
    ]


def rules_line(game: str, differences: RuleValues, texts: Texts) -> str:
    names = [name(game, rule, value, texts) for rule, value in differences.items()]
    more = [f"+{len(names) - _MOST_RULES}"] if len(names) > _MOST_RULES else []
    return " · ".join([*names[:_MOST_RULES], *more]) or texts("rules.standard")


def _title(table: Listing, texts: Texts) -> str:
    return texts("hall.table", number=table.number)


def _table(table: Listing, texts: Texts, *, with_rules: bool) -> Html:
    about = " · ".join([isolated(table.way or texts(f"game.{table.game}")), _progress(table, texts)])
    rules = [rules_line(table.game, table.differences, texts)] if with_rules else []
    names = [
        "🤖" if seat.computer else isolated(shortened(seat.name or "?", _NAME_CHARACTERS))
        for seat in table.seats[:_MOST_NAMES]
    ]
    names += ["…"] * (len(table.seats) > _MOST_NAMES)
    return lines(
        texts.html("bot.hall.table", table=_title(table, texts), about=about),
        " · ".join([*terms_line(table.terms, texts), *rules]) if with_rules else None,
        texts("bot.comma").join(names) or None,
    )


def _progress(table: Listing, texts: Texts) -> str:
    if table.paused:
        return texts("hall.paused")
    if table.status == "lobby":
        wanted = (table.seat_count or 0) - len(table.seats)
        return texts("hall.wanted", count=wanted) if wanted > 0 else texts("hall.starting")
    if "hands" in table.terms:
        return texts("hall.hand_of", number=table.hand, hands=table.terms["hands"])
    return texts("hall.round", number=table.hand or 1)
