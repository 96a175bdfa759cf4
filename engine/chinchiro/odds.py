"""The exact chances of a round, under any rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from engine.chinchiro.hands import WINS, HandName, bets_won, hand_of
from engine.chinchiro.rules import THROWS_PER_TURN, Rules

_FACES = range(1, 7)
_THROWS = Counter(map(hand_of, product(_FACES, _FACES, _FACES)))


def turn_odds(rules: Rules) -> dict[HandName, Fraction]:
    """The chance that a turn ends in each hand, strongest first."""
    each_way = (1 - Fraction(rules.spill_percent, 100)) / _THROWS.total()
    throws = sum((each_way * _THROWS[None]) ** blanks for blanks in range(THROWS_PER_TURN))
    odds = {hand: each_way * _THROWS[hand] * throws for hand in WINS}
    return odds | {"no_hand": Fraction(1 - sum(odds.values()))}


def result_odds(rules: Rules) -> dict[int, Fraction]:
    """The chance of each of a player's results, in bets, best first."""
    turns, odds = turn_odds(rules), defaultdict[int, Fraction](Fraction)
    for player, dealer in product(turns, turns):
        result = rules.at_once.get(dealer) or bets_won(player, dealer, rules.hifumi_multiplies)
        odds[result] += turns[player] * turns[dealer]
    return dict(sorted(odds.items(), reverse=True))


def dealer_edge(rules: Rules) -> Fraction:
    """The share of a bet that whoever banks can expect to win."""
    return -Fraction(sum(result * chance for result, chance in result_odds(rules).items()))
