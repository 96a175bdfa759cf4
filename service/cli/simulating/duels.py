"""`oyako simulate zhuoji --duel`."""

import argparse
import json
import os
from collections.abc import Iterator

import msgspec

from engine.events import RuleValues
from engine.zhuoji import BASELINE, Rules
from replays.zhuoji.duel import MIN_WALLS, Duel, Outcome, outcome, walls
from service.cli.records.terminal import progress, say
from service.cli.simulating import options
from service.errors import SetupError

MAX_HANDS = 1_000_000
"""Every hand's result is kept until the end."""


def run(arguments: argparse.Namespace, values: RuleValues, seed: str) -> int:
    if arguments.out:
        raise SetupError("a duel writes no records; for those, use --players without --duel")
    if arguments.hands > MAX_HANDS:
        raise SetupError(f"a duel takes up to {MAX_HANDS:,} hands")
    opponents = [BASELINE] if arguments.players is None else options.players(arguments.players, values)
    if len(set(opponents)) > 1:
        raise SetupError("in a duel, --players names the one player that takes all the other seats")
    duel = Duel(options.player(arguments.duel), opponents[0], msgspec.convert(values, Rules), seed)
    count = max(MIN_WALLS, -(-arguments.hands // duel.rules.seats))
    result = outcome(list(progress(walls(duel, count, _cores()), count, "walls")))
    if arguments.json:
        about = {"game": "zhuoji", "player": duel.player, "opponent": duel.opponent, "seed": seed}
        print(json.dumps(about | {"rules": values} | msgspec.to_builtins(result)))
    else:
        for line in _lines(duel, values, result):
            say(line)
    return 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _lines(duel: Duel, values: RuleValues, result: Outcome) -> Iterator[str]:
    (low, high), spent = result.interval, result.decision_ms
    yield f"{duel.player} against {duel.opponent}, seed {duel.seed}"
    yield f"{result.walls:,} walls, each from all {duel.rules.seats} seats: {result.hands:,} hands"
    if values:
        yield options.in_words(values)
    yield ""
    yield f"  points a hand     {result.points:+.2f} (95% interval {low:+.2f} to {high:+.2f})"
    yield f"  won               {result.won:.1%}"
    yield f"  ready at the end  {result.ready:.1%}"
    yield f"  no winner         {result.drawn:.1%}"
    yield f"  CPU a decision    mean {spent['mean']:.1f} ms, p99 {spent['p99']:.1f}, most {spent['most']:.1f}"
