"""Mahjong's points under a set of rules, and how `/rules` words them."""

from collections.abc import Iterator, Mapping
from typing import get_args

from msgspec import Struct

from engine.events import RuleValues
from engine.zhuoji import rules as mahjong
from service.texts import Html, Texts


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
    hands = get_args(mahjong.HandName if rules.single_wait else mahjong.StandardHand)
    unused = () if rules.blessings else ("heavenly", "earthly")
    items = (
        ("chicken", mahjong.CHICKEN_POINTS, True),
        ("hero_chicken", mahjong.HERO_POINTS, True),
        ("responsibility_chicken", mahjong.RESPONSIBILITY_POINTS, True),
        ("flipped_chicken", mahjong.FLIPPED_POINTS, True),
        ("black_chicken", mahjong.CHICKEN_POINTS * mahjong.BLACK_TIMES, rules.black_chicken),
        ("black_hero", mahjong.HERO_POINTS * mahjong.BLACK_TIMES, rules.black_chicken),
        ("black_responsibility", mahjong.RESPONSIBILITY_POINTS * mahjong.BLACK_TIMES, rules.black_chicken),
        ("weekday_chicken", mahjong.WEEKDAY_POINTS, rules.weekday_chicken),
        ("concealed_kong", mahjong.CONCEALED_KONG_POINTS, True),
        ("added_kong", mahjong.ADDED_KONG_POINTS, True),
        ("exposed_kong", mahjong.EXPOSED_KONG_POINTS, True),
        ("dealer_streak", mahjong.REPEAT_POINTS, rules.dealer_streak),
        ("void_tile", mahjong.VOID_TILE_POINTS, rules.void_suit),
    )
    return MahjongFigures(
        seats=rules.seats,
        tiles=len(rules.tiles),
        void_suit=rules.void_suit,
        hands={hand: rules.hand_points[hand] for hand in hands},
        bonuses={bonus: points for bonus, points in mahjong.BONUS_POINTS.items() if bonus not in unused},
        items={reason: points for reason, points, applies in items if applies},
        fixed_chickens=rules.fixed_chickens,
        golden_times=mahjong.GOLDEN_TIMES,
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
    yield table("hand", tiles.hands)
    yield table("bonus", tiles.bonuses)
    yield table("reason", tiles.items)
