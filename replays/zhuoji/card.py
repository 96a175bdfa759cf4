"""The winning hand laid out above the seats' results. After a draw, the best hand that was ready."""

from engine.zhuoji.rules import HAND_SIZE
from engine.zhuoji.tiles import Tile
from engine.zhuoji.view import SeatView, View
from replays.cards.canvas import GOLD, MARGIN, MUTED, WIDTH, Canvas, tone
from replays.cards.texts import CardTexts
from replays.texts import signed

_ROOM = WIDTH - 2 * MARGIN
_TILES_Y = 344
_WIDEST_TILE = 78
_GROUP_GAP = 0.32
"""In tiles."""
_PANEL_Y, _PANEL_HEIGHT, _PANEL_GAP = 456, 124, 16


def paint(canvas: Canvas, view: View, texts: CardTexts, cancelled: bool) -> None:
    results = view.settlement.seats if view.settlement else ()
    winners = view.ending.winners if view.ending else ()
    notable = winners or [seat for seat, result in enumerate(results) if result.ready]
    featured = max(notable, key=lambda seat: results[seat].chips, default=None)
    if cancelled or not view.ending:
        title, line = texts("card.cancelled"), texts("card.returned")
    elif featured is not None and winners:
        hand, way = texts(f"zhuoji.hand.{results[featured].hand}"), texts(f"zhuoji.end.{view.ending.kind}")
        # How a plain hand was won says more than its name.
        title, detail = (way, hand) if results[featured].hand == "plain" else (hand, way)
        line = f"{', '.join(map(texts.name, winners))}  ·  {detail}"
    else:
        title = texts("zhuoji.end.exhausted")
        line = texts("card.exhausted") if featured is None else texts("card.ready", name=texts.name(featured))
    canvas.text(title, MARGIN - 3, 190, 88, GOLD, weight=900, room=_ROOM - 170)
    canvas.text(line, MARGIN, 246, 34, room=_ROOM - 170)
    if view.flip:
        _tile(canvas, view.flip.tile, WIDTH - MARGIN - 60, 160, 62)
        label = texts("zhuoji.term.golden" if view.flip.golden else "zhuoji.term.flip")
        canvas.text(label, WIDTH - MARGIN - 60, 246, 23, GOLD if view.flip.golden else MUTED, anchor="middle")
    _hand(canvas, None if featured is None else view.seats[featured])
    for seat in range(len(view.seats)):
        width = (_ROOM + _PANEL_GAP) / len(view.seats) - _PANEL_GAP
        left, net = MARGIN + seat * (width + _PANEL_GAP), results[seat].chips if results else 0
        _seat(canvas, left, width, texts.name(seat), net, lit=seat in winners)


def _hand(canvas: Canvas, seat: SeatView | None) -> None:
    groups: list[list[Tile | None]] = [[None] * HAND_SIZE]
    if seat:
        groups = [[meld.tile] * meld.size for meld in seat.melds]
        groups.append(list(seat.hand or ()))
        if seat.drawn:
            groups.append([seat.drawn])
    span = sum(map(len, groups)) + _GROUP_GAP * (len(groups) - 1)
    width = min(_WIDEST_TILE, _ROOM / span)
    x = (WIDTH - span * width + width) / 2
    for group in groups:
        for tile in group:
            _tile(
                canvas,
                tile,
                x,
                _TILES_Y,
                width - 2,
                winning=bool(seat and seat.drawn) and group is groups[-1],
            )
            x += width
        x += _GROUP_GAP * width


def _tile(canvas: Canvas, tile: Tile | None, x: float, y: float, width: float, winning: bool = False) -> None:
    canvas.place("tile-back" if tile is None else "winning-tile" if winning else "tile", x, y, width / 300)
    if tile:
        canvas.art("tiles", tile, x, y, width * 0.92, width * 0.92 * 4 / 3)


def _seat(canvas: Canvas, left: float, width: float, name: str, net: int, lit: bool) -> None:
    middle, room = left + width / 2, width - 28
    canvas.panel(left, _PANEL_Y, width, _PANEL_HEIGHT, lit)
    canvas.text(name, middle, _PANEL_Y + 45, 29, anchor="middle", room=room)
    canvas.text(signed(net), middle, _PANEL_Y + 101, 50, tone(net), weight=900, anchor="middle", room=room)
