"""What three dice make, and what one hand pays against another."""

from typing import Literal

Dice = tuple[int, int, int]
HandName = Literal[
    "pinzoro",
    "triple_6", "triple_5", "triple_4", "triple_3", "triple_2",
    "shigoro",
    "point_6", "point_5", "point_4", "point_3", "point_2", "point_1",
    "no_hand",
    "hifumi",
]  # fmt: skip

_RUNS: dict[Dice, HandName] = {(4, 5, 6): "shigoro", (1, 2, 3): "hifumi"}
_TRIPLES: tuple[HandName, ...] = ("pinzoro", "triple_2", "triple_3", "triple_4", "triple_5", "triple_6")
_POINTS: tuple[HandName, ...] = ("point_1", "point_2", "point_3", "point_4", "point_5", "point_6")

WINS: dict[HandName, int] = {
    "pinzoro": 5,  # ピンゾロ, 1-1-1
    **dict.fromkeys(reversed(_TRIPLES[1:]), 3),  # ゾロ目
    "shigoro": 2,  # シゴロ, 4-5-6
    **dict.fromkeys(reversed(_POINTS), 1),  # 目, the die beside a pair
    "no_hand": 1,  # 目なし
    "hifumi": 1,  # ヒフミ, 1-2-3
}
"""Every hand, strongest first, with the multiple of the bet that it wins."""
HIFUMI_LOSES = 2
WORST_LOSS = max(WINS.values())
AT_ONCE: dict[HandName, int] = {
    **{hand: -WINS[hand] for hand in _TRIPLES},
    "shigoro": -WINS["shigoro"],
    "point_6": -1,
    "point_1": 1,
    "no_hand": 1,
    "hifumi": HIFUMI_LOSES,
}
"""In the traditional deal, the dealer's hands that end a round, with each player's result in bets."""

_STRENGTH = {name: strength for strength, name in enumerate(reversed(WINS))}


def hand_of(dice: Dice) -> HandName | None:
    """The hand that three dice make, or None for a blank, which is thrown again."""
    low, middle, high = sorted(dice)
    if low == high:
        return _TRIPLES[low - 1]
    if middle in (low, high):
        return _POINTS[(high if middle == low else low) - 1]
    return _RUNS.get((low, middle, high))


def bets_won(player: HandName, dealer: HandName, hifumi_multiplies: bool = False) -> int:
    """The player's result as a multiple of the bet: negative for a loss."""
    if player == dealer:
        return 0
    if _STRENGTH[player] < _STRENGTH[dealer]:
        return -bets_won(dealer, player, hifumi_multiplies)
    penalty = HIFUMI_LOSES if dealer == "hifumi" else 1
    return WINS[player] * penalty if hifumi_multiplies else max(WINS[player], penalty)
