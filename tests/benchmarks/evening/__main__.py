"""An evening in one group, at real pace and within Telegram's rates.

People play dice by the chat's buttons, with a mahjong match beside them. An admin pages through the settings,
and somebody sends a command every 20 s. It fails if an answer takes over 5 s, if Telegram refuses a call as
too many, if a result isn't shown once and in order, or if the audit finds a difference.
"""

import argparse
import asyncio
import os
import sys
from collections import Counter
from statistics import median

from tests.benchmarks.evening.scenario import run

LIMIT_SECONDS = 5


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.evening", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="default: %(default)s")
    parser.add_argument("--players", type=int, default=5, help="at the dice (default: %(default)s)")
    parser.add_argument(
        "--round-seconds", type=float, default=8, help="that they take over a round (default: %(default)s)"
    )
    parser.add_argument(
        "--with-app",
        action="store_true",
        help="the host plays in the Mini App, and doesn't wait for the chat",
    )
    parser.add_argument("--seed", type=int, default=1, help="fixes people's pauses, not the dice or tiles")
    arguments = parser.parse_args()
    outcome = asyncio.run(run(**vars(arguments)))

    games = Counter(hand.game for hand in outcome.hands)
    print(f"{games['chinchiro']} rounds and {games['zhuoji']} mahjong hands in {arguments.minutes:g} min")
    print(f"{outcome.group_calls} calls in the group, and {outcome.too_many_requests} refused with 429")
    print(f"{'Seconds until':24}{'count':>7}{'median':>8}{'most':>7}")
    shown = {"a new round is shown": outcome.round_delays, "a result is shown": outcome.result_delays}
    for what, seconds in (*sorted(outcome.waits.items()), *shown.items()):
        if seconds:
            print(f"{what:24}{len(seconds):7}{median(seconds):8.1f}{max(seconds):7.1f}")

    failures = outcome.findings + [
        f"{what} took over {LIMIT_SECONDS} s, {late} times of {len(seconds)}"
        for what, seconds in outcome.waits.items()
        if (late := sum(each > LIMIT_SECONDS for each in seconds))
    ]
    failures += ["Telegram's rate was exceeded"] if outcome.too_many_requests else []
    failures += [] if games["chinchiro"] else ["no round was played"]
    has_mahjong = games["zhuoji"] if arguments.minutes >= 5 else outcome.mahjong_moves
    failures += [] if has_mahjong else ["no mahjong was played"]
    print(
        *failures
        or ["Every answer came in time, each result is shown once and in order, and the audit is clean."],
        sep="\n",
    )
    print(f"(load average {os.getloadavg()[0]:.1f})")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
