"""The strong player. It puts a number of points on each legal move, and makes the best.

`odds` reads the table, `routes` says how far the hand is from each way of winning, `stakes` what hangs on
being ready, and `forecast` works out the points to expect. `choices` adds what the forecast misses.

Every number is an integer, so that the choices are the same on every platform. Records name this player: a
change to any of its choices is a new version, and the old one must stay for its records to be checked.
"""

from engine.zhuoji.strong.choices import Evaluation, MoveEvaluator, choose
from engine.zhuoji.strong.reasons import Why, why

__all__ = ["Evaluation", "MoveEvaluator", "Why", "choose", "why"]
