"""What a set of rules comes to: every value and chance that a rules page shows."""

from fractions import Fraction
from typing import Any, get_args

import msgspec
from msgspec import Struct

from engine.chinchiro import odds
from engine.chinchiro.hands import HIFUMI_LOSES, WINS
from engine.chinchiro.rules import MAX_PLAYERS
from engine.chinchiro.rules import Rules as DiceRules
from engine.events import RuleValues
from engine.games import CURRENT
from engine.zhuoji import rules as mahjong
from service.rooms.house_rules import differences


class Chance(Struct, frozen=True):
    exact: str
    """A fraction in lowest terms."""
    percent: float

    @classmethod
    def of(cls, chance: Fraction) -> "Chance":
        return cls(str(chance), float(round(100 * chance, 4)))


class DiceHand(Struct, frozen=True):
    hand: str
    wins: int
    loses: int
    chance: Chance
    at_once: int | None
    """If the dealer's throwing it ends the round, each player's result in bets."""


class Result(Struct, frozen=True):
    bets: int
    chance: Chance


class Dice(Struct, frozen=True):
    hands: list[DiceHand]
    results: list[Result]
    win: Chance
    tie: Chance
    lose: Chance
    dealer_edge: Chance
    hold_times: int
    players: int


class Mahjong(Struct, frozen=True):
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


class Rulebook(Struct, frozen=True):
    game: str
    rules: RuleValues
    differences: RuleValues
    values: Struct


def rulebook(game: str, chosen: dict[str, Any]) -> Rulebook:
    """Values may be spelled as text. Raises `msgspec.ValidationError` for rules that the game lacks."""
    rules = msgspec.convert(chosen, CURRENT[game].rules, strict=False)
    values = msgspec.structs.asdict(rules)
    tables = _dice(rules) if isinstance(rules, DiceRules) else _mahjong(rules)
    return Rulebook(game, values, differences(game, values), tables)


def _dice(rules: DiceRules) -> Dice:
    results = odds.result_odds(rules)

    def between(least: int, most: int) -> Chance:
        return Chance.of(sum((results[bets] for bets in results if least <= bets <= most), Fraction()))

    return Dice(
        hands=[
            DiceHand(
                hand,
                WINS[hand],
                HIFUMI_LOSES if hand == "hifumi" else 1,
                Chance.of(chance),
                rules.at_once.get(hand),
            )
            for hand, chance in odds.turn_odds(rules).items()
        ],
        results=[Result(bets, Chance.of(chance)) for bets, chance in results.items()],
        win=between(1, rules.worst_loss),
        tie=between(0, 0),
        lose=between(-rules.worst_loss, -1),
        dealer_edge=Chance.of(odds.dealer_edge(rules)),
        hold_times=rules.worst_loss,
        players=MAX_PLAYERS,
    )


def _mahjong(rules: mahjong.Rules) -> Mahjong:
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
    return Mahjong(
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
