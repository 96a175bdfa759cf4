"""How long a mahjong table waits for a person."""

from service.games.zhuoji.options import READY
from service.games.zhuoji.table import MahjongCroupier
from service.rooms.timer import Timer

ABANDONED_SECONDS = 600
"""With the timers off, whoever keeps the table waiting this long is taken to have gone."""
READING_SECONDS = 18
"""How long the next deal waits for somebody on autoplay, who would otherwise never see the settlement."""


def seconds(croupier: MahjongCroupier, timer: Timer) -> int:
    return ABANDONED_SECONDS if croupier.table.match.untimed else croupier.seconds(timer)


def wait_until_ready(croupier: MahjongCroupier) -> None:
    croupier.table.clocks.clear()
    croupier.set_clock("ready", seconds(croupier, READY), prompted=True)
    for seat, _, chair in croupier.table.match.people:
        if chair.auto and croupier.table.match.played:
            croupier.set_clock("read", min(READING_SECONDS, croupier.seconds(READY)), seat=seat)
