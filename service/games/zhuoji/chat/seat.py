"""One seat's own view of a mahjong hand, in its private chat, with a button for each move."""

from itertools import groupby

from engine.zhuoji.events import Bid, Discard, Give, Pass, SeatMove, Void
from engine.zhuoji.view import View, Wait
from service.botapi.keyboard import Button, Keyboard
from service.games.zhuoji import commands
from service.games.zhuoji.chat import friends, match, tiles
from service.games.zhuoji.chat.match import MahjongScene
from service.games.zhuoji.options import CLAIM, TURN
from service.games.zhuoji.table import Chair
from service.tables.commands import Attend, Leave
from service.tables.views import HandView
from service.telegram.drawing.message import Drawing, paragraphs
from service.texts import Html, Texts, lines

_TILES_PER_ROW = 5
_HINTS_SHOWN = 4


def draw(scene: MahjongScene, hand: HandView) -> Drawing:
    view, texts = hand.view, scene.texts
    assert isinstance(view, View) and scene.post.seat is not None
    if hand.link:
        return match.draw_result(scene, hand, view)
    title, chair = match.title(scene, hand), scene.table.match.chairs[scene.post.seat]
    if not chair.left and (answers := friends.buttons(scene)):
        return Drawing(
            paragraphs(friends.notice(scene), title), [*answers, scene.app_button()], is_quiet=False
        )
    if hand.entry_open:
        ready = [scene.action("ready", commands.Ready())]
        html = paragraphs(title, match.getting_ready(scene, hand), scene.footer(hand))
        return Drawing(html, [ready, [*scene.app_button(), scene.action("leave", Leave())]])
    if chair.left:
        return Drawing(paragraphs(title, texts.html("done.left_mid_hand")), [friends.come_back_button(scene)])
    if chair.in_app:
        here = scene.action("play_here", Attend(in_app=False))
        return Drawing(
            paragraphs(title, texts.html("bot.seat.in_app"), scene.footer(hand)),
            [[*scene.app_button(), here]],
        )
    if chair.auto:
        back = scene.action("auto_off", commands.Auto(on=False))
        return Drawing(paragraphs(title, texts.html("bot.seat.on_auto")), [[back], scene.app_button()])
    html = paragraphs(
        # The question comes first, as a notification shows only the start of a message.
        lines(_question(scene, hand, view, chair), scene.whose(hosted=False), match.situation(view, texts)),
        lines(*(_river(scene, hand, view, seat) for seat in range(len(view.seats)))),
        lines(
            texts.html("bot.seat.hand", tiles=tiles.holding(view.seats[scene.post.seat], texts)),
            *_hints(view, texts),
        ),
        scene.footer(hand),
    )
    return Drawing(html, _keyboard(scene, view, chair))


def alert(view: View, texts: Texts) -> str:
    """The seat's tiles, short enough for an alert."""
    assert view.seat is not None
    waits = texts("bot.seat.waits", waits=_waits(view.waits, texts)) if view.waits else ""
    return f"{tiles.holding(view.seats[view.seat], texts)}\n\n{waits}".strip()


def _question(scene: MahjongScene, hand: HandView, view: View, chair: Chair) -> Html:
    texts, seat = scene.texts, view.seat or 0
    name = scene.names(hand)[view.turn or 0]
    if isinstance(view.answer, Void):
        return texts.html("bot.seat.voided", suit=texts(f"zhuoji.suit.{view.answer.suit}"))
    if view.phase == "void":
        return texts.html("bot.seat.name_void", seconds=scene.seconds(TURN, seat, "answer"))
    if view.offer:
        tile = tiles.marked(view.offer.tile, view, texts)
        offer = texts(
            "bot.seat.discarded" if view.offer.kind == "discard" else "bot.seat.adds", name=name, tile=tile
        )
        return (
            texts.html("bot.seat.claim", offer=offer, seconds=scene.seconds(CLAIM, seat, "answer"))
            if view.moves
            else lines(offer)
        )
    if chair.lifted is not None:
        return texts.html("bot.seat.confirm", move=_label(view.moves[chair.lifted], texts))
    if view.moves:
        return texts.html("bot.seat.your_turn", seconds=scene.seconds(TURN, seat, "answer"))
    return texts.html("bot.seat.their_turn", name=name)


def _river(scene: MahjongScene, hand: HandView, view: View, seat: int) -> Html:
    shown = view.seats[seat]
    river = [
        tiles.marked(code, view, scene.texts) + "⭐" * (index in (shown.hero, shown.black_hero))
        for index, code in enumerate(shown.river)
    ]
    return lines(match.seat_heading(scene, hand, view, seat), " ".join(river) or None)


def _hints(view: View, texts: Texts) -> list[str]:
    if view.waits:
        return [texts("bot.seat.waits", waits=_waits(view.waits, texts))]
    best = sorted(view.hints, key=lambda hint: -hint.unseen)[:_HINTS_SHOWN]
    return [
        texts("bot.seat.hint", tile=tiles.tile(hint.discard, texts), waits=_waits(hint.waits, texts))
        for hint in best
    ]


def _waits(waits: tuple[Wait, ...], texts: Texts) -> str:
    shown = " ".join(f"{tiles.tile(wait.tile, texts)}×{wait.unseen}" for wait in waits)
    return texts("bot.seat.needs_pass", waits=shown) if all(wait.needs_pass for wait in waits) else shown


def _label(move: SeatMove, texts: Texts) -> str:
    if isinstance(move, Pass):
        return texts("zhuoji.move.pass")
    if isinstance(move, Void):
        return texts("bot.seat.void", suit=texts(f"bot.suit.{move.suit}"))
    if isinstance(move, Bid):
        return f"{texts('zhuoji.move.bid')} {move.points}"
    if isinstance(move, Give):
        return f"{texts('zhuoji.move.give')} {tiles.row(move.tiles, texts)}"
    kind = "declare" if isinstance(move, Discard) and move.declare else move.__struct_config__.tag
    return f"{texts(f'zhuoji.move.{kind}')} {tiles.tile(move.tile, texts)}"


def _keyboard(scene: MahjongScene, view: View, chair: Chair) -> Keyboard:
    texts, numbered = scene.texts, list(enumerate(view.moves))
    lifted = None if chair.lifted is None else view.moves[chair.lifted]

    def choose(index: int, move: SeatMove) -> Button:
        return scene.button(_label(move, texts), commands.Choose(index), view.prompt)

    def lift(index: int, move: Discard) -> Button:
        label = tiles.marked(move.tile, view, texts)
        return scene.button(f"▴{label}" if move == lifted else label, commands.Lift(index), view.prompt)

    discards = [(index, move) for index, move in numbered if isinstance(move, Discard)]
    rows: Keyboard = [[choose(index, move) for index, move in numbered if not isinstance(move, Discard)]]
    plain = sorted(
        (entry for entry in discards if not entry[1].declare), key=lambda entry: entry[1].tile[::-1]
    )
    for _, suit in groupby(plain, key=lambda entry: entry[1].tile[1]):
        buttons = [lift(index, move) for index, move in suit]
        half = (len(buttons) + 1) // 2
        rows += [buttons[:half], buttons[half:]] if len(buttons) > _TILES_PER_ROW else [buttons]
    never_pong = scene.view.match.never_pong
    pong = scene.action(
        "never_pong_off" if never_pong else "never_pong_on", commands.NeverPong(not never_pong)
    )
    below = [
        row
        for row in (
            scene.app_button(),
            [scene.action("auto_on", commands.Auto(on=True)), pong, *friends.pause_button(scene)],
        )
        if row
    ]
    if isinstance(lifted, Discard):
        # A chat grows upwards, so one more row would slide under a finger that taps a tile twice.
        below[0] = [choose(index, move) for index, move in discards if move.tile == lifted.tile]
    return rows + below
