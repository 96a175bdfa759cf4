"""A mahjong table's public messages: the lobby, each hand's progress and result, and the standings."""

from engine.zhuoji.view import Line, Settlement, View
from replays.names import isolated
from replays.texts import signed
from service.games.zhuoji import commands
from service.games.zhuoji.chat import friends, lobby, tiles
from service.games.zhuoji.options import READY
from service.games.zhuoji.table import MahjongTable
from service.games.zhuoji.view import MahjongView, MatchView
from service.tables.views import HandView
from service.telegram.buttons import command_button
from service.telegram.drawing.message import Drawing, paragraphs
from service.telegram.drawing.scene import Scene, house_rules
from service.texts import Html, Texts, lines

MahjongScene = Scene[MahjongTable, MahjongView]

_MEDALS = ("🥇", "🥈", "🥉")


def draw_table(scene: MahjongScene) -> Drawing:
    match, texts = scene.view.match, scene.texts
    heading = lines(
        texts.html("bot.match.title", game=texts("game.zhuoji")),
        scene.whose(),
        _terms(match, texts, is_over=not scene.table.is_open),
        house_rules("zhuoji", scene.view.differences, texts),
    )
    if scene.has_left:
        return Drawing(paragraphs(heading, texts.html("done.left")), [], is_final=True)
    if scene.table.is_open:
        seats = [scene.name(seat, chair.name, chair.computer) for seat, chair in enumerate(match.seats)]
        seats += [texts("bot.lobby.empty")] * (match.seat_count - len(seats))
        html = paragraphs(
            lines(heading, texts.html("bot.lobby.easy") if match.level == "easy" else None),
            lines(*(f"{n}. {name}" for n, name in enumerate(seats, 1))),
            _asked(scene, match),
            _stranded(scene),
        )
        if scene.table.status == "lobby":
            return Drawing(html, lobby.keyboard(scene), is_quiet=False)
        return Drawing(
            html, [friends.come_back_button(scene), scene.app_button()] if scene.post.person else []
        )
    reason = scene.table.closed_reason
    closed = texts.html(f"bot.closed.{reason}") if reason else None
    if not match.played:
        again = command_button(texts("bot.button.new_table"), "mahjong")
        return Drawing(paragraphs(heading, closed), [[again]], is_final=True)
    html = paragraphs(heading, _standings(scene, match), closed)
    return Drawing(html, [[scene.action("rematch", commands.Rematch())]], is_final=True)


def draw_hand(scene: MahjongScene, hand: HandView) -> Drawing:
    view, texts = hand.view, scene.texts
    assert isinstance(view, View)
    if hand.link:
        return draw_result(scene, hand, view)
    if hand.entry_open:
        body = paragraphs(getting_ready(scene, hand), _stranded(scene))
        first_row = [scene.action("ready", commands.Ready())]
    else:
        body = lines(situation(view, texts), *_progress(scene, hand, view))
        first_row = [command_button(texts("bot.button.show_hand"), f"hand {scene.table.id}")]
    keyboard = [*(friends.buttons(scene) or [first_row]), [*scene.app_button(), lobby.chat_button(scene)]]
    html = paragraphs(title(scene, hand), friends.notice(scene), body, scene.footer(hand))
    return Drawing(html, [*keyboard, friends.other_buttons(scene)], is_quiet=scene.view.match.vote is None)


def draw_result(scene: MahjongScene, hand: HandView, view: View) -> Drawing:
    texts, names = scene.texts, scene.names(hand)
    if view.settlement is None or view.ending is None:
        return Drawing(lines(title(scene, hand), texts.html("bot.hand.cancelled")), [], is_final=True)
    ending, results = view.ending, view.settlement.seats
    wins = [
        texts.html(
            "bot.result.win",
            name=names[seat],
            how=texts(f"zhuoji.end.{ending.kind}"),
            hand=texts(f"zhuoji.hand.{results[seat].hand}"),
            tiles=tiles.holding(view.seats[seat], texts),
        )
        for seat in ending.winners
    ]
    html = paragraphs(
        title(scene, hand),
        lines(
            *(wins or [texts.html("bot.result.none")]),
            None if ending.giver is None else texts.html("bot.result.giver", name=names[ending.giver]),
            _flip(view, texts),
        ),
        lines(*(_bill(name, seat, view.settlement, texts) for seat, name in enumerate(names))),
        scene.rewards(hand),
        scene.footer(hand),
    )
    return Drawing(html, [scene.replay_buttons(hand)], is_final=True)


def title(scene: MahjongScene, hand: HandView) -> Html:
    match = scene.view.match
    key = "bot.hand.title" if hand.link is None else "bot.hand.title.over"
    number = hand.ordinal or (hand.number if hand.link else match.played + 1)
    heading = scene.texts.html(key, game=scene.texts("game.zhuoji"), number=number, hands=match.hands)
    return lines(heading, scene.whose(hosted=hand.link is None))


def getting_ready(scene: MahjongScene, hand: HandView) -> Html:
    chairs = zip(scene.names(hand), scene.view.match.seats, strict=True)
    return lines(
        _terms(scene.view.match, scene.texts),
        scene.texts.html("bot.hand.getting_ready", seconds=scene.seconds(READY)),
        *(f"{'✅' if chair.ready else '▫️'} {name}  {signed(chair.total)}" for name, chair in chairs),
    )


def situation(view: View, texts: Texts) -> Html:
    """The wall, and what the house rules add to this hand."""
    repeats, chickens = view.rules.repeats, view.weekday_chickens
    return lines(
        texts.html("bot.hand.void") if view.phase == "void" else texts.html("bot.hand.wall", count=view.wall),
        texts.html("bot.hand.repeats", count=repeats) if repeats else None,
        texts.html("bot.hand.weekday", chickens=tiles.row(chickens, texts)) if chickens else None,
    )


def seat_heading(scene: MahjongScene, hand: HandView, view: View, seat: int) -> Html:
    texts, chair = scene.texts, scene.view.match.seats[seat]
    marks = [
        texts(key)
        for key, applies in (
            ("zhuoji.term.dealer", view.dealer == seat),
            ("zhuoji.term.declared", view.seats[seat].declared),
            ("bot.seat.left" if chair.left else "bot.seat.auto", chair.auto),
        )
        if applies
    ]
    if void := view.seats[seat].void:
        marks.append(texts("bot.seat.void", suit=texts(f"bot.suit.{void}")))
    heading = texts.html("bot.seat.heading", name=scene.names(hand)[seat], total=signed(chair.total))
    return lines(heading, *marks, tiles.melds(view.seats[seat].melds, texts) or None, separator=" · ")


def _progress(scene: MahjongScene, hand: HandView, view: View) -> list[Html]:
    return [seat_heading(scene, hand, view, seat) for seat in range(len(view.seats))]


def _flip(view: View, texts: Texts) -> Html | None:
    if view.flip is None:
        return None
    if view.flip.wind:
        return texts.html("bot.result.flip.wind", tile=tiles.tile(view.flip.tile, texts))
    flip = view.flip
    several = ".several" if len(flip.chickens) > 1 else ""
    return texts.html(
        f"bot.result.flip{several}{'.golden' if flip.golden else ''}",
        tile=tiles.tile(flip.tile, texts),
        chickens=tiles.row(flip.chickens, texts),
        golden=tiles.row(flip.golden_chickens, texts),
    )


def _bill(name: str, seat: int, settlement: Settlement, texts: Texts) -> Html:
    def reason(line: Line) -> str:
        return settlement.payments[line.payment].reason

    result = settlement.seats[seat]
    by_reason = {reason(line): 0 for line in result.lines}
    for line in result.lines:
        by_reason[reason(line)] += line.points
    state = "burned" if result.burned else "ready" if result.ready else "not_ready"
    items = [f"{texts(f'zhuoji.reason.{why}')} {signed(points)}" for why, points in by_reason.items()]
    items += [texts("zhuoji.term.capped")] if result.capped else []
    heading = texts.html(
        "bot.result.seat", name=name, chips=signed(result.chips), state=texts(f"zhuoji.term.{state}")
    )
    return lines(heading, texts.html("bot.result.items", items=" · ".join(items)) if items else None)


def _terms(match: MatchView, texts: Texts, *, is_over: bool = False) -> Html:
    key = "bot.match.terms.cut_short" if is_over and 0 < match.played < match.hands else "bot.match.terms"
    rate = texts("mahjong.rate", count=match.stake)
    terms = texts.html(key, rate=rate, count=match.hands, played=match.played)
    return lines(match.way, terms, texts("hall.untimed") if match.untimed else None, separator=" · ")


def _standings(scene: MahjongScene, match: MatchView) -> Html:
    rows = (
        scene.texts.html(
            "bot.standings.row.left" if row.left else "bot.standings.row",
            mark=_MEDALS[row.place - 1] if row.medal else f"{row.place}.",
            name=scene.name(row.seat, row.name, row.computer),
            chips=signed(row.total),
        )
        for row in match.standings
    )
    return lines(scene.texts.html("bot.standings"), *rows)


def _asked(scene: MahjongScene, match: MatchView) -> Html | None:
    names = [scene.name(seat, chair.name, None) for seat, chair in enumerate(match.seats) if chair.asked]
    return scene.texts.html("bot.lobby.asked", names=scene.listed(names)) if names else None


def _stranded(scene: MahjongScene) -> Html | None:
    names = [isolated(chair.name) for chair in scene.table.match.chairs if chair.is_stranded]
    return scene.texts.html("bot.lobby.stranded", names=scene.listed(names)) if names else None
