"""Chinchiro's tasks, streaks and experience."""

from collections.abc import Callable

from replays.summary import Summary
from service.league.game_rewards import GameRewards, Task

_ABOVE_POINTS = ("shigoro", "triple", "pinzoro")


def _won_with(*beginnings: str) -> Callable[[Summary], bool]:
    return lambda seat: seat.won and (seat.hand or "").startswith(beginnings)


REWARDS = GameRewards(
    version=1,
    sign="🎲",
    experience=1,
    streaks={3: 50, 5: 150, 8: 400},
    tasks=(
        Task("dice_play", "chinchiro", 10, 100, lambda seat: True),
        Task("dice_win", "chinchiro", 5, 100, lambda seat: seat.won),
        Task("dice_high", "chinchiro", 3, 150, _won_with("point_5", "point_6", *_ABOVE_POINTS)),
        Task("dice_low", "chinchiro", 2, 150, _won_with("point_1", "point_2", "point_3", "point_4")),
        Task("dice_big", "chinchiro", 2, 200, _won_with(*_ABOVE_POINTS)),
    ),
)
