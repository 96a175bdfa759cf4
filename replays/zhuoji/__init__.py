"""All that `replays` knows of catch-the-chicken mahjong."""

from engine.zhuoji import COMPUTERS, ZHUOJI
from replays.game import GameReplays
from replays.zhuoji import card, narration, review, simulation, summary

REPLAYS = GameReplays(
    game=ZHUOJI,
    summarise=summary.summarise,
    tell=narration.tell,
    paint=card.paint,
    simulate=simulation.hands,
    statistics=simulation.Statistics,
    computers=COMPUTERS,
    review=review.review,
)
