"""Chinchiro's payouts and odds under a set of rules, and how `/rules` words them."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from engine.chinchiro import odds
from engine.chinchiro.hands import HIFUMI_LOSES, WINS
from engine.chinchiro.rules import MAX_PLAYERS, Rules
from engine.events import RuleValues
from replays.texts import signed
from service.texts import Texts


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


class DiceFigures(Struct, frozen=True):
    hands: list[DiceHand]
    results: list[Result]
    win: Chance
    tie: Chance
    lose: Chance
    dealer_edge: Chance
    hold_times: int
    players: int


def figures(rules: Rules) -> DiceFigures:
    results = odds.result_odds(rules)

    def between(least: int, most: int) -> Chance:
        return Chance.of(sum((results[bets] for bets in results if least <= bets <= most), Fraction()))

    return DiceFigures(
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


def describe(rules: RuleValues, dice: DiceFigures, texts: Texts) -> Iterator[str]:
    yield texts.html(
        "bot.rules.chinchiro", least=rules["min_bet"], most=rules["max_bet"], times=dice.hold_times
    )
    yield texts("bot.rules.odds", win=_percent(dice.win), tie=_percent(dice.tie), lose=_percent(dice.lose))
    yield texts("bot.rules.edge", edge=_percent(dice.dealer_edge))
    yield texts("bot.rules.results")
    yield from (f"{signed(result.bets)} · {_percent(result.chance)}" for result in dice.results)


def _percent(chance: Chance) -> str:
    return f"{chance.percent:.2f}%".replace("-", "−")
