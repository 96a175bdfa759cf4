"""`/rules`: both games as this room plays them."""

from collections.abc import Iterator, Mapping
from typing import cast
from urllib.parse import urlencode

from engine.events import RuleValues
from replays.texts import signed
from service.botapi.keyboard import Button
from service.records.links import Links
from service.rooms import house_rules
from service.rooms.room import Settings
from service.rooms.rulebook import Chance, Dice, Mahjong, Rulebook, rulebook
from service.telegram.drawing.parts import Drawing, paragraphs
from service.texts import Html, Texts, lines


def draw(settings: Settings, texts: Texts, links: Links) -> Drawing:
    chosen = {game: dict(settings.rules.get(game, {})) for game in house_rules.CHOICES}
    chosen["zhuoji"]["stake"] = settings.usual_stake
    html = paragraphs(*(_game(rulebook(game, values), texts) for game, values in chosen.items()))
    buttons = [
        [Button(texts(f"bot.button.rules.{game}"), url=f"{links.public_url}/rules?{_query(game, values)}")]
        for game, values in chosen.items()
        if links.public_url
    ]
    return Drawing(html, buttons)


def _query(game: str, values: RuleValues) -> str:
    return urlencode({"game": game} | {rule: house_rules.spelled(value) for rule, value in values.items()})


def _game(book: Rulebook, texts: Texts) -> Html:
    summary, *tables = (
        _dice(book.rules, book.values, texts)
        if isinstance(book.values, Dice)
        else _mahjong(book.rules, cast(Mahjong, book.values), texts)
    )
    differences = (
        texts.html(
            "bot.rules.difference",
            name=house_rules.name(book.game, rule, value, texts),
            about=texts(f"rule.{book.game}.{rule}.about"),
        )
        for rule, value in book.differences.items()
    )
    return lines(summary, *differences, texts.html("bot.aside", text=lines(*tables)))


def _dice(rules: RuleValues, dice: Dice, texts: Texts) -> Iterator[str]:
    yield texts.html(
        "bot.rules.chinchiro", least=rules["min_bet"], most=rules["max_bet"], times=dice.hold_times
    )
    yield texts("bot.rules.odds", win=_percent(dice.win), tie=_percent(dice.tie), lose=_percent(dice.lose))
    yield texts("bot.rules.edge", edge=_percent(dice.dealer_edge))
    yield texts("bot.rules.results")
    yield from (f"{signed(result.bets)} · {_percent(result.chance)}" for result in dice.results)


def _mahjong(rules: RuleValues, tiles: Mahjong, texts: Texts) -> Iterator[str]:
    def table(kind: str, points: Mapping[str, int]) -> Html:
        entries = " · ".join(f"{texts(f'zhuoji.{kind}.{name}')} {value}" for name, value in points.items())
        return texts.html(f"bot.rules.{kind}", entries=entries)

    yield texts.html(
        "bot.rules.zhuoji", seats=tiles.seats, tiles=tiles.tiles, stake=rules["stake"], hold=tiles.hold
    )
    yield table("hand", tiles.hands)
    yield table("bonus", tiles.bonuses)
    yield table("reason", tiles.items)


def _percent(chance: Chance) -> str:
    return f"{chance.percent:.2f}%".replace("-", "−")
