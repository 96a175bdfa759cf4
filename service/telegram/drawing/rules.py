"""`/rules`: each game as this room plays it."""

from urllib.parse import urlencode

from engine.events import RuleValues
from service.botapi.keyboard import Button
from service.records.links import Links
from service.rooms import house_rules
from service.rooms.options import Options
from service.rooms.room import Settings
from service.rooms.rulebook import GameRulebook, rulebook
from service.telegram.drawing.message import Drawing, paragraphs
from service.texts import Html, Texts, lines


def draw(options: Options, settings: Settings, texts: Texts, links: Links) -> Drawing:
    """Leaves out a game that has no rulebook."""
    parts, keyboard = [], []
    for game, given in options.games.items():
        if (book := given.rulebook) is None:
            continue
        chosen = settings.rules.get(game, {}) | (book.usual_terms(settings) if book.usual_terms else {})
        parts.append(_described(game, book, chosen, texts))
        if links.public_url:
            url = f"{links.public_url}/rules?{_query(game, chosen)}"
            keyboard.append([Button(texts(f"bot.button.rules.{game}"), url=url)])
    return Drawing(paragraphs(*parts), keyboard)


def _query(game: str, values: RuleValues) -> str:
    return urlencode({"game": game} | {rule: house_rules.spelled(value) for rule, value in values.items()})


def _described(game: str, given: GameRulebook, chosen: RuleValues, texts: Texts) -> Html:
    book = rulebook(game, given, chosen)
    summary, *details = given.describe(book.rules, book.values, texts)
    differences = (
        texts.html(
            "bot.rules.difference",
            name=house_rules.name(game, rule, value, texts),
            about=texts(f"rule.{game}.{rule}.about"),
        )
        for rule, value in book.differences.items()
        if rule not in book.points
    )
    return lines(summary, *differences, texts.html("bot.aside", text=lines(*details)) if details else None)
