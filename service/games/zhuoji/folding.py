"""Quiet mode at a mahjong table: which finished hands share a summary."""

from service.games.zhuoji.table import Folded, MahjongTable

HANDS_PER_SUMMARY = 20
"""With the last of them in full, a summary stays well inside a message's 4096 characters and 100 entities."""


def note(table: MahjongTable, hand: str, net: tuple[int, ...], *, is_quiet: bool) -> None:
    """The summary before this one is kept too, as its message may still be waiting to be drawn."""
    if not is_quiet:
        table.folded = []
        return
    summary = table.folded[-1].summary if table.folded else 0
    summary += sum(line.summary == summary for line in table.folded) == HANDS_PER_SUMMARY
    kept = [line for line in table.folded if line.summary >= summary - 1]
    table.folded = [*kept, Folded(summary, hand, table.number, net)]


def before(table: MahjongTable, hand: str) -> list[Folded]:
    """The hands that this one's message takes in, oldest first."""
    own = next((line for line in table.folded if line.hand == hand), None)
    if own is None:
        return []
    return [line for line in table.folded if line.summary == own.summary and line.number < own.number]
