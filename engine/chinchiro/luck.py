"""How good a turn's dice were, against the exact odds."""

from functools import cache

from engine.chinchiro.hands import HandName
from engine.chinchiro.odds import turn_odds
from engine.chinchiro.rules import Rules
from engine.luck import Trial, trial

STRONGEST = 100


def thrown(hand: HandName, rules: Rules) -> Trial:
    """The percentage of all turns that the hand beats, with ties as half."""
    return _trials(rules.spill_percent)[hand]


def faced(hand: HandName, rules: Rules) -> Trial:
    """The same for whoever has to beat the hand, to whom a weak one is luck."""
    got, expected, variance = thrown(hand, rules)
    return Trial(STRONGEST - got, STRONGEST - expected, variance)


@cache
def _trials(spill_percent: int) -> dict[HandName, Trial]:
    odds = {hand: float(chance) for hand, chance in turn_odds(Rules(spill_percent=spill_percent)).items()}
    strengths, weaker = {}, 1.0
    for hand, chance in odds.items():
        weaker -= chance
        strengths[hand] = round(STRONGEST * (weaker + chance / 2))
    outcomes = [(strengths[hand], chance) for hand, chance in odds.items()]
    return {hand: trial(strength, outcomes) for hand, strength in strengths.items()}
