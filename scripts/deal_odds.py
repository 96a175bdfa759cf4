"""Counts every possible mahjong deal again, prints the table, and fails if `DEALS` differs from it."""

import sys

from engine.zhuoji.rules import LAYOUTS
from engine.zhuoji.starts import DEALS, count_deals


def main() -> None:
    walls = sorted({(len(layout.suits), layout.void_suit) for layout in LAYOUTS.values()})
    counted = {wall: count_deals(*wall) for wall in walls}
    for wall, deals in counted.items():
        print(f"    {wall}: {deals},")
    if counted != DEALS:
        sys.exit("DEALS in engine/zhuoji/starts.py differs from this table.")


if __name__ == "__main__":
    main()
