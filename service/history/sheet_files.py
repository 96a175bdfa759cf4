"""A sheet as a CSV file and as a picture."""

import codecs

from replays.cards.canvas import GOLD, IVORY, MARGIN, MUTED, Canvas, shortened, tone
from replays.cards.fonts import drawable
from replays.cards.texts import CardTexts
from replays.frames import Player
from replays.texts import signed
from service.history.ledger import csv_rows, inert
from service.history.sheets import Sheet, SheetPart, shown_names
from service.texts import Language, Texts

_COLUMNS = ("period", "game", "place", "name", "hands", "net")
_WIDTH, _ROW, _PADDING = 900, 58, 26
_MOST_ROWS = 40
"""In each part of a picture, which Telegram would shrink until it can't be read. The rest share a row."""
_LEFT, _RIGHT = MARGIN + _PADDING, _WIDTH - MARGIN - _PADDING
_HANDS_END = _RIGHT - 200


def file_name(sheet: Sheet, suffix: str) -> str:
    return f"oyako-sheet-{sheet.period.key.replace('~', '_')}.{suffix}"


def sheet_csv(sheet: Sheet, texts: Texts) -> bytes:
    """One row for each person and game, and one for the house, so that the last column sums to zero."""
    names, period = shown_names(sheet, texts), inert(sheet.period.title)
    rows: list[tuple[object, ...]] = [tuple(texts(f"sheet.column.{column}") for column in _COLUMNS)]
    for part in sheet.games:
        game = texts(f"game.{part.game}")
        rows += [(period, game, row.place, inert(names[row.person]), row.hands, row.net) for row in part.rows]
        rows.append((period, game, "", texts("sheet.house"), "", part.house))
    return codecs.BOM_UTF8 + csv_rows(rows)


def sheet_picture(sheet: Sheet, language: Language) -> bytes:
    return sheet_drawing(sheet, language).png()


def sheet_drawing(sheet: Sheet, language: Language) -> Canvas:
    names = shown_names(sheet, Texts(language))
    texts = CardTexts(language, [Player(name, None) for name in names.values()])
    drawn = {person: texts.name(index) for index, person in enumerate(names)}
    canvas = Canvas(_WIDTH, language=texts.language)
    canvas.heading(shortened(drawable(sheet.room_name) or "", 15), texts("card.sheet"))
    canvas.text(drawable(sheet.period.title) or sheet.period.key, MARGIN, 168, 52, weight=900, room=780)
    when = f"{sheet.played}  ·  {sheet.zone}" if sheet.played else texts("card.sheet.empty")
    canvas.text(when, MARGIN, 214, 26, MUTED, room=780)
    top = 246
    for part in filter(None, (*sheet.games, sheet.total)):
        top = _paint_part(canvas, part, top, drawn, texts) + 24
    canvas.height = top + 30
    return canvas


def _paint_part(canvas: Canvas, part: SheetPart, top: int, names: dict[str, str], texts: CardTexts) -> int:
    """Returns where it ends."""
    listed, rest = part.rows[:_MOST_ROWS], part.rows[_MOST_ROWS:]
    others = [(texts("card.sheet.others", count=len(rest)), sum(row.net for row in rest))] if rest else []
    closing = [*others, (texts("card.sheet.house"), part.house)]
    bottom = top + 96 + _ROW * (len(listed) + len(closing))
    canvas.panel(MARGIN, top, _WIDTH - 2 * MARGIN, bottom - top)
    title = texts(f"game.{part.game}" if part.game else "card.sheet.total")
    canvas.text(title, _LEFT, top + 52, 30, GOLD, weight=900, room=420)
    canvas.text(texts("card.sheet.hands"), _HANDS_END, top + 52, 24, MUTED, anchor="end")
    canvas.text(texts("card.sheet.net"), _RIGHT, top + 52, 24, MUTED, anchor="end")
    y = top + 60
    for index, row in enumerate(listed):
        y += _ROW
        is_first = row.place == 1 and row.net > 0
        if is_first or index % 2 == 0:
            canvas.panel(MARGIN + 10, y - 39, _WIDTH - 2 * MARGIN - 20, _ROW - 2, lit=is_first)
        canvas.text(str(row.place), _LEFT + 18, y, 28, GOLD if is_first else MUTED, anchor="middle")
        canvas.text(names[row.person], _LEFT + 58, y, 32, GOLD if is_first else IVORY, room=370)
        canvas.text(f"{row.hands:,}", _HANDS_END, y, 28, MUTED, anchor="end", room=90)
        canvas.text(signed(row.net), _RIGHT, y, 34, tone(row.net), weight=900, anchor="end", room=180)
    for label, net in closing:
        y += _ROW
        canvas.text(label, _LEFT + 58, y, 28, MUTED, room=460)
        canvas.text(signed(net), _RIGHT, y, 30, tone(net), anchor="end", room=180)
    return bottom
