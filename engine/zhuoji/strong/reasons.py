"""Why the strong player prefers one discard to another."""

from typing import Literal

from engine.zhuoji.events import Discard
from engine.zhuoji.strong.choices import Evaluation
from engine.zhuoji.tiles import Counts, only, size

Why = Literal[
    "declare",
    "hero",
    "safer",
    "ready",
    "faster",
    "hero_can_wait",
    "better_wait",
    "wider",
    "pure_plain",
    "seven_pairs",
    "all_triplets",
    "purse",
    "shape",
]


def why(better: Evaluation, worse: Evaluation, unseen: Counts) -> Why:
    """The first reason, in the order of `Why`, that favours `better` over `worse`."""
    ours, theirs = better.prospect, worse.prospect
    their_steps = {route.aim: route.steps for route in theirs.big_hands}
    closer = [route for route in ours.big_hands if route.steps < their_steps.get(route.aim, route.steps + 1)]
    aim = min(closer, key=lambda route: route.steps).aim if closer else "plain"
    reasons: dict[Why, bool] = {
        "declare": _declares(better) and not _declares(worse),
        "hero": better.hero and not worse.hero,
        "safer": 2 * (worse.danger - better.danger) > better.worth - worse.worth,
        "ready": bool(ours.wait.points) and not theirs.wait.points,
        "faster": ours.steps < theirs.steps,
        "hero_can_wait": worse.hero and not better.hero,
        "better_wait": bool(theirs.wait.points) and ours.wait.gain > theirs.wait.gain,
        "wider": ours.steps == theirs.steps
        and size(only(unseen, ours.useful)) > size(only(unseen, theirs.useful)),
        "pure_plain": aim == "pure_plain",
        "seven_pairs": aim == "seven_pairs",
        "all_triplets": aim == "all_triplets",
        "purse": ours.stakes.purse > theirs.stakes.purse,
    }
    return next((reason for reason, holds in reasons.items() if holds), "shape")


def _declares(evaluation: Evaluation) -> bool:
    return isinstance(evaluation.move, Discard) and evaluation.move.declare
