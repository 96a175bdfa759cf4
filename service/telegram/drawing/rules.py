"""`/rules`: the card of each game as this room plays it, or of one of its ways to play."""

from collections.abc import Sequence
from urllib.parse import urlencode

from engine.events import RuleValues
from service.botapi.keyboard import Button
from service.records.links import Links
from service.rooms import house_rules
from service.rooms.club import Way
from service.rooms.options import Options
from service.rooms.room import Settings
from service.rooms.rulebook import GameRulebook, rulebook
from service.telegram.buttons import command_button
from service.telegram.drawing.message import Drawing, paragraphs
from service.telegram.drawing.rows import rows
from service.texts import Html, Texts, lines

_MOST_EXPLAINED = 8
"""More house rules than this are only named, so that the card fits in one message."""


def draw(options: Options, settings: Settings, ways: Sequence[Way], texts: Texts, links: Links) -> Drawing:
    """The room's own rules for each game that has a rulebook, and a button for each of its ways to play."""
    cards = [
        _card(game, book, settings.rules.get(game, {}) | _terms(book, settings, {}), texts, links)
        for game, given in options.games.items()
        if (book := given.rulebook)
    ]
    others = rows((command_button(f"📜 {way.name}", f"rules way {way.number}") for way in ways), 2)
    return Drawing(
        paragraphs(*(card.html for card in cards)), [row for card in cards for row in card.keyboard] + others
    )


def draw_way(options: Options, settings: Settings, way: Way, texts: Texts, links: Links) -> Drawing:
    book = options.games[way.game].rulebook
    assert book, "a game that has ways to play has a rulebook"
    card = _card(way.game, book, way.rules | _terms(book, settings, way.terms), texts, links)
    return Drawing(
        lines(texts.html("bot.settings.heading", title=f"📜 {way.name}"), card.html), card.keyboard
    )


def _card(game: str, book: GameRulebook, chosen: RuleValues, texts: Texts, links: Links) -> Drawing:
    url = f"{links.public_url}/rules?{_query(game, chosen)}"
    keyboard = [[Button(texts(f"bot.button.rules.{game}"), url=url)]] if links.public_url else []
    return Drawing(_described(game, book, chosen, texts), keyboard)


def _terms(book: GameRulebook, settings: Settings, own: RuleValues) -> RuleValues:
    """The terms that are rules of a hand, such as the stake: a way's own, or else the room's usual ones."""
    usual = book.usual_terms(settings) if book.usual_terms else {}
    return {term: own.get(term, value) for term, value in usual.items()}


def _query(game: str, values: RuleValues) -> str:
    return urlencode({"game": game} | {rule: house_rules.spelled(value) for rule, value in values.items()})


def _described(game: str, given: GameRulebook, chosen: RuleValues, texts: Texts) -> Html:
    book = rulebook(game, given, chosen)
    summary, *details = given.describe(book.rules, book.values, texts)
    names = {rule: house_rules.name(game, rule, value, texts) for rule, value in book.differences.items()}
    points = [names.pop(rule) for rule in book.usual_points if rule in names]
    if len(names) > _MOST_EXPLAINED:
        differences = [texts.html("bot.house_rules", rules=" · ".join(names.values()))]
    else:
        differences = [
            texts.html("bot.rules.difference", name=name, about=texts(f"rule.{game}.{rule}.about"))
            for rule, name in names.items()
        ]
    basis = f"preset.{game}.{book.preset}.about"
    return lines(
        summary,
        *differences,
        texts.html("bot.rules.own_points", entries=" · ".join(points)) if points else None,
        texts(basis) if basis in texts else None,
        texts.html("bot.aside", text=lines(*details)) if details else None,
    )
