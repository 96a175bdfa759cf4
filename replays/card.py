"""Draws a record's card: the heading that every game shares, and then the game's own picture."""

from datetime import UTC, datetime

import resvg_py

from replays.cards.canvas import GOLD, MARGIN, MUTED, WIDTH, Canvas
from replays.cards.texts import CardTexts
from replays.frames import players, steps
from replays.games import replays_of
from replays.reading import read


def card(record: bytes, language: str = "en") -> bytes:
    """A PNG of a valid record. It is in English wherever no font can show `language`."""
    canvas = drawing(record, language)
    fonts = [str(font.path) for font in canvas.fonts]
    return resvg_py.svg_to_bytes(svg_string=canvas.svg(), skip_system_fonts=True, font_files=fonts)


def drawing(record: bytes, language: str = "en") -> Canvas:
    parts = read(record)
    *_, (_, hand) = steps(parts)
    canvas, texts, game = Canvas(), CardTexts(language, players(parts)), parts.game.name
    title = f"{texts(f'game.{game}')}  ·  {texts(f'card.number.{game}', number=hand.opened.number)}"
    canvas.text("OYAKO", MARGIN, 78, 32, GOLD, weight=900, spacing=5)
    canvas.text(title, MARGIN + 168, 77, 27, MUTED)
    if hand.opened.at:
        day = datetime.fromtimestamp(hand.opened.at // 1000, UTC)
        canvas.text(f"{day:%Y-%m-%d}", WIDTH - MARGIN, 77, 27, MUTED, anchor="end")
    paint = replays_of(parts.game).paint
    paint(canvas, parts.game.open_view(hand.state), texts, hand.cancelled is not None)
    return canvas
