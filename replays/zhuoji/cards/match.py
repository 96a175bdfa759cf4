"""A match's picture: a column for each player, with their total and titles, their counts and every hand."""

from collections.abc import Sequence

from engine.hand import Hand
from engine.zhuoji.state import State
from replays.cards.canvas import GOLD, IVORY, MARGIN, MUTED, Canvas, ems, tone
from replays.cards.texts import CardTexts
from replays.texts import signed
from replays.zhuoji.scorecard import Tally, scores, tallies

_COUNTS = ("wins", "self_draws", "deal_ins", "chickens", "beans")
_LABELS_WIDTH = 132
_TOP, _HEAD_HEIGHT, _ROW_HEIGHT, _GAP = 250, 122, 48, 8
_TITLE_HEIGHT = 32


def paint(canvas: Canvas, hands: Sequence[tuple[Hand[State], Sequence[int]]], texts: CardTexts) -> float:
    """Paints finished hands, each with the players in its seats, and returns where the painting ends."""
    by_player = tallies([dict(zip(players, scores(hand), strict=True)) for hand, players in hands])
    ranked = sorted(by_player.items(), key=lambda entry: -entry[1].net)
    room = canvas.width - 2 * MARGIN
    winners = texts.names(player for player, tally in ranked if "big_winner" in tally.titles)
    title = texts("card.match.winner", title=texts("zhuoji.title.big_winner"), names=winners)
    length = texts("card.match.length", count=len(hands))
    canvas.text(
        title if winners else texts("card.match.even"), MARGIN - 3, 168, 66, GOLD, weight=900, room=room
    )
    canvas.text(
        f"{length}  ·  {texts('mahjong.rate', count=hands[0][0].state.rules.stake)}",
        MARGIN,
        218,
        30,
        room=room,
    )

    counts_top = _TOP + _HEAD_HEIGHT + _TITLE_HEIGHT * max(len(tally.titles) for _, tally in ranked)
    grid_top = counts_top + len(_COUNTS) * _ROW_HEIGHT + 20
    bottom = grid_top + len(hands) * _ROW_HEIGHT + 12
    for row, count in enumerate(_COUNTS):
        _label(canvas, texts(f"zhuoji.tally.{count}"), counts_top, row)
    for row in range(len(hands)):
        _label(canvas, texts("card.number.zhuoji", number=row + 1), grid_top, row)
    width = (room - _LABELS_WIDTH + _GAP) / len(ranked) - _GAP
    for column, (player, tally) in enumerate(ranked):
        left = MARGIN + _LABELS_WIDTH + column * (width + _GAP)
        canvas.panel(left, _TOP, width, bottom - _TOP, lit="big_winner" in tally.titles)
        _head(canvas, texts.name(player), tally, texts, left, width)
        _counts(canvas, tally, left, counts_top, width)
        _grid(canvas, tally, left, grid_top, width)
    _legend(canvas, texts, bottom + 40)
    return bottom + 52


def _label(canvas: Canvas, text: str, top: float, row: int) -> None:
    canvas.text(text, MARGIN, _baseline(top, row), 27, MUTED, room=_LABELS_WIDTH - 10)


def _head(canvas: Canvas, name: str, tally: Tally, texts: CardTexts, left: float, width: float) -> None:
    middle, room = left + width / 2, width - 16
    canvas.text(name, middle, _TOP + 46, 30, anchor="middle", room=room)
    canvas.text(
        signed(tally.net), middle, _TOP + 98, 44, tone(tally.net), weight=900, anchor="middle", room=room
    )
    for row, title in enumerate(tally.titles):
        y = _TOP + 136 + row * _TITLE_HEIGHT
        canvas.text(
            texts(f"zhuoji.title.{title}"), middle, y, 25, GOLD, weight=900, anchor="middle", room=room
        )


def _counts(canvas: Canvas, tally: Tally, left: float, top: float, width: float) -> None:
    canvas.rule(left + 12, top, width - 24)
    for row, count in enumerate(_COUNTS):
        figure = getattr(tally, count)
        canvas.text(
            str(figure),
            left + width / 2,
            _baseline(top, row),
            30,
            IVORY if figure else MUTED,
            anchor="middle",
        )


def _grid(canvas: Canvas, tally: Tally, left: float, top: float, width: float) -> None:
    canvas.rule(left + 12, top - 8, width - 24)
    for row, score in enumerate(tally.hands):
        y = _baseline(top, row)
        if score and score.part:
            canvas.place(f"mark-{score.part}", left + 18, y - 10)
        text, colour = (signed(score.net), tone(score.net)) if score else ("–", MUTED)
        canvas.text(text, left + width / 2, y, 30, colour, anchor="middle", room=width - 60)


def _legend(canvas: Canvas, texts: CardTexts, y: float) -> None:
    left: float = MARGIN + _LABELS_WIDTH
    marks = {"self_draw": "zhuoji.end.self_draw", "won": "card.match.won", "dealt_in": "card.dealt_in"}
    for part, key in marks.items():
        canvas.place(f"mark-{part}", left + 18, y - 8)
        canvas.text(texts(key), left + 38, y, 25, MUTED)
        left += 25 * ems(texts(key)) + 56


def _baseline(top: float, row: int) -> float:
    return top + row * _ROW_HEIGHT + 38
