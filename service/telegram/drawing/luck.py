"""The text of `/luck`."""

from collections.abc import Sequence

from replays.luck import LEAST_TRIES, Reading
from replays.texts import signed
from service.history.dealings import DealingHand
from service.history.luck import Luck, PersonLuck
from service.records.links import Links
from service.telegram.drawing.sheets import Sign, hand_link
from service.texts import Html, Texts, lines

_BLANK = Html("")
_MARKS = {"too_few": "▫️", "low": "🌧️", "usual": "⚖️", "high": "🍀"}
_MOST_ROWS = 16
"""Of each list. The Mini App has them all."""

Names = dict[str | None, str]


def luck_rows(
    luck: Luck, passes: Sequence[DealingHand], texts: Texts, links: Links, sign: Sign
) -> list[Html]:
    """`passes` are the latest hands in which a win was passed."""
    heading = texts.html("bot.luck", period=luck.period.title, room=luck.room_name)
    if luck.game is None or not luck.people:
        return [heading, _BLANK, texts.html("bot.sheet.empty")]
    names = {
        each.person: each.name or texts("top.erased" if each.person else "luck.computers")
        for each in luck.people
    }
    own = next((each for each in luck.people if luck.shown and each.person == luck.shown), None)
    parts = [
        _own(own, names[own.person], luck.game, texts) if own else [lines(texts("luck.not_played"))],
        _everybody(luck, names, texts),
        _balances(luck, names, texts),
        _passes(luck, luck.game, passes, names, texts, links),
    ]
    game = lines(f"{sign(luck.game)} {texts(f'game.{luck.game}')}")
    return [heading, game, *(row for part in parts if part for row in (_BLANK, *part))]


def _own(own: PersonLuck, name: str, game: str, texts: Texts) -> list[Html]:
    verdict, percentile = own.overall.verdict, own.overall.percentile
    hands = texts("history.count", count=own.hands)
    if percentile is None:
        rank = texts("luck.rank.too_few", least=LEAST_TRIES)
    elif percentile < 50:
        rank = texts("luck.rank.below", percent=100 - percentile)
    else:
        rank = texts("luck.rank.above", percent=percentile)
    return [
        texts.html("bot.luck.person", name=name, hands=hands, chips=signed(own.net)),
        texts.html("bot.luck.verdict", verdict=texts(f"luck.verdict.{verdict}"), rank=rank),
        *(_reading(each, game, texts) for each in own.readings),
    ]


def _reading(reading: Reading, game: str, texts: Texts) -> Html:
    if reading.usual:
        least, most = map(_figure, reading.usual)
        odds = texts("luck.odds", expected=_figure(reading.expected), least=least, most=most)
    else:
        odds = texts("luck.odds.too_few", expected=_figure(reading.expected))
    key = f"luck.{game}.{reading.measure}"
    got = texts(f"{key}.got", got=_figure(reading.got))
    return texts.html("bot.luck.reading", mark=_MARKS[reading.verdict], title=texts(key), got=got, odds=odds)


def _everybody(luck: Luck, names: Names, texts: Texts) -> list[Html]:
    ranked = [
        f"{_MARKS[each.overall.verdict]} {texts('bot.luck.place', name=names[each.person], index=index)}"
        for each in luck.people
        if (index := each.overall.percentile) is not None
    ]
    if not ranked:
        return []
    if len(ranked) > _MOST_ROWS:
        ranked[_MOST_ROWS // 2 : -_MOST_ROWS // 2] = ["…"]
    found = luck.outliers
    outliers = texts(
        "luck.outliers",
        readings=found.readings,
        outside=found.outside,
        expected=_figure(found.expected),
        percent=found.percent_with_any,
    )
    return [texts.html("bot.luck.everybody"), *map(lines, ranked), texts.html("bot.luck.note", note=outliers)]


def _balances(luck: Luck, names: Names, texts: Texts) -> list[Html]:
    rows = []
    for each in luck.balances:
        own, other = names[luck.shown], names[each.other] if each.other else texts("sheet.house")
        payer, payee = (own, other) if each.paid >= each.received else (other, own)
        rows.append(
            texts.html("bot.luck.paid", payer=payer, payee=payee, chips=abs(each.paid - each.received))
        )
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS // 2 : -_MOST_ROWS // 2] = [lines("…")]
    return [texts.html("bot.luck.balances"), *rows] if rows else []


def _passes(
    luck: Luck, game: str, latest: Sequence[DealingHand], names: Names, texts: Texts, links: Links
) -> list[Html]:
    if luck.passes is None:
        return []
    rows = [texts.html("bot.luck.passes")]
    for each in luck.passes[:_MOST_ROWS]:
        other = names[each.other] if each.other else texts("luck.a_computer")
        hands = [
            hand_link(game, hand.number, hand.link, texts, links)
            for hand in latest
            if (hand.person, hand.other) == (each.person, each.other)
        ]
        who = texts("luck.passes.pair", name=names[each.person], other=other)
        figures = texts("luck.passes.figures", passed=each.passed, taken=each.taken)
        rows.append(lines(who, figures, *hands, separator=" · "))
    rows += [lines("…")] * (len(luck.passes) > _MOST_ROWS)
    note = texts("luck.passes.note" if luck.passes else "luck.passes.none")
    return [*rows, texts.html("bot.luck.note", note=note)]


def _figure(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")
