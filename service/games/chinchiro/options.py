"""What a room can set for Chinchiro."""

from service.games.chinchiro import rulebook
from service.rooms.options import GameOptions
from service.rooms.rulebook import GameRulebook
from service.rooms.timer import Timer

BETTING = Timer("betting", 20, (10, 15, 20, 30, 45, 60))
ROLLING = Timer("rolling", 15, (5, 10, 15, 20, 30, 60))
IDLE = Timer("idle", 300, (60, 120, 300, 600, 1800, 3600))

OPTIONS = GameOptions(
    timers=(BETTING, ROLLING, IDLE),
    limits=("min_bet", "max_bet"),
    rulebook=GameRulebook(rulebook.figures, rulebook.describe),
)
