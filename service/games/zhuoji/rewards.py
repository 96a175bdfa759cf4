"""Mahjong's tasks, streaks and experience."""

from service.league.game_rewards import GameRewards, Task

REWARDS = GameRewards(
    version=1,
    sign="🀄",
    experience=5,
    streaks={2: 100, 3: 200, 4: 400},
    tasks=(
        Task("tiles_play", "zhuoji", 4, 150, lambda seat: True),
        Task("tiles_safe", "zhuoji", 3, 100, lambda seat: not seat.dealt_in),
        Task("tiles_ready", "zhuoji", 3, 150, lambda seat: seat.ready),
        Task("tiles_chickens", "zhuoji", 2, 150, lambda seat: seat.chickens > 0),
        Task("tiles_win", "zhuoji", 2, 200, lambda seat: seat.won),
    ),
)
