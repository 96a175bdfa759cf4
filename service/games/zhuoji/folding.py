"""Quiet mode at a mahjong table: which finished hands share a summary."""

from service.games.zhuoji.table import Folded, MahjongTable

HANDS_PER_SHEET = 20
"""With the last of them in full, a summary stays well inside a message's 4096 characters and 100 entities."""


def note(table: MahjongTable, hand: str, net: tuple[int, ...], *, is_quiet: bool) -> None:
    """The sheet before this one is kept too, as its message may still be waiting to be drawn."""
    if not is_quiet:
        table.folded = []
        return
    sheet = table.folded[-1].sheet if table.folded else 0
    sheet += sum(line.sheet == sheet for line in table.folded) == HANDS_PER_SHEET
    kept = [line for line in table.folded if line.sheet >= sheet - 1]
    table.folded = [*kept, Folded(sheet, hand, table.number, net)]


def before(table: MahjongTable, hand: str) -> list[Folded]:
    """The hands that this one's message takes in, oldest first."""
    own = next((line for line in table.folded if line.hand == hand), None)
    return [line for line in table.folded if own and line.sheet == own.sheet and line.number < own.number]
