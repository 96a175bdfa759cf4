"""Draws a record's card: the heading that every game shares, and then the game's own picture."""

from datetime import UTC, datetime

from replays.cards.canvas import Canvas
from replays.cards.texts import CardTexts
from replays.frames import players, steps
from replays.games import replays_of
from replays.reading import read


def card(record: bytes, language: str = "en") -> bytes:
    """A PNG of a valid record. It is in English wherever no font can show `language`."""
    return drawing(record, language).png()


def drawing(record: bytes, language: str = "en") -> Canvas:
    parts = read(record)
    *_, (_, hand) = steps(parts)
    canvas, texts, game = Canvas(), CardTexts(language, players(parts)), parts.game.name
    title = f"{texts(f'game.{game}')}  ·  {texts(f'card.number.{game}', number=hand.opened.number)}"
    day = datetime.fromtimestamp(hand.opened.at // 1000, UTC)
    canvas.heading(title, f"{day:%Y-%m-%d}" if hand.opened.at else "")
    paint = replays_of(parts.game).paint
    paint(canvas, parts.game.open_view(hand.state), texts, hand.cancelled is not None)
    return canvas
