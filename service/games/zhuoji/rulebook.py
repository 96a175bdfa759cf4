"""Mahjong's points under a set of rules, and how `/rules` words them."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from engine.events import RuleValues
from engine.zhuoji import rules as mahjong
from engine.zhuoji.points import (
    BLACK_TIMES,
    REPEAT_POINTS,
    SILVER_TIMES,
    STANDING_TIMES,
    VOID_TILE_POINTS,
    points_of,
)
from service.texts import Html, Texts

ONLY_WITH = {
    "single_wait": ("single_wait", "pure_single_wait"),
    "earth_dragon": ("earth_dragon", "pure_earth_dragon"),
    "blessings": ("heavenly", "earthly"),
    "black_chicken": ("black_chicken", "black_standing", "black_hero", "black_responsibility"),
    "standing_chicken": ("standing_chicken", "black_standing"),
    "silver_chicken": ("silver_chicken",),
    "weekday_chicken": ("weekday_chicken",),
    "dealer_streak": ("dealer_streak",),
    "void_suit": ("void_tile",),
}
"""By rule, the hands, bonuses and payments that there are none of without it."""


class MahjongFigures(Struct, frozen=True):
    seats: int
    tiles: int
    void_suit: bool
    hands: dict[str, int]
    bonuses: dict[str, int]
    items: dict[str, int]
    """The points of each chicken, kong and other payment, by its reason."""
    fixed_chickens: tuple[str, ...]
    golden_times: int
    hold: int
    wallet: int


def figures(rules: mahjong.Rules) -> MahjongFigures:
    points = points_of(rules)
    unused = {name for rule, names in ONLY_WITH.items() if not getattr(rules, rule) for name in names}
    items = {
        "chicken": points.chicken,
        "standing_chicken": points.chicken * STANDING_TIMES,
        "hero_chicken": points.hero,
        "responsibility_chicken": points.responsibility,
        "flipped_chicken": points.flipped,
        "silver_chicken": points.flipped * SILVER_TIMES,
        "black_chicken": points.chicken * BLACK_TIMES,
        "black_standing": points.chicken * BLACK_TIMES * STANDING_TIMES,
        "black_hero": points.hero * BLACK_TIMES,
        "black_responsibility": points.responsibility * BLACK_TIMES,
        "weekday_chicken": points.flipped,
        "concealed_kong": points.kongs["concealed_kong"],
        "added_kong": points.kongs["added_kong"],
        "exposed_kong": points.kongs["exposed_kong"],
        "dealer_streak": REPEAT_POINTS,
        "void_tile": VOID_TILE_POINTS,
    }
    return MahjongFigures(
        seats=rules.seats,
        tiles=len(rules.tiles),
        void_suit=rules.void_suit,
        hands={hand: value for hand, value in points.hands.items() if hand not in unused},
        bonuses={bonus: value for bonus, value in points.bonuses.items() if bonus not in unused},
        items={reason: value for reason, value in items.items() if reason not in unused},
        fixed_chickens=rules.fixed_chickens,
        golden_times=points.golden,
        hold=rules.hold,
        wallet=mahjong.WALLET_IN_STAKES * rules.stake,
    )


def describe(rules: RuleValues, tiles: MahjongFigures, texts: Texts) -> Iterator[str]:
    def table(kind: str, points: Mapping[str, int]) -> Html:
        entries = " · ".join(f"{texts(f'zhuoji.{kind}.{name}')} {value}" for name, value in points.items())
        return texts.html(f"bot.rules.{kind}", entries=entries)

    yield texts.html(
        "bot.rules.zhuoji", seats=tiles.seats, tiles=tiles.tiles, stake=rules["stake"], hold=tiles.hold
    )
    yield texts.html("bot.rules.always" if rules["inner_only"] else "bot.rules.always_with_discards")
    yield table("hand", tiles.hands)
    yield table("bonus", tiles.bonuses)
    yield table("reason", tiles.items)
    yield texts.html("bot.rules.golden", times=tiles.golden_times)
