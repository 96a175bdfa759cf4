"""Enters a finished hand in its room's journal, its match and its contests, inside a commit."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

from replays.games import replays_of, summarise
from replays.log import Log
from replays.summary import Count
from service.history import contests, matches
from service.history.journal import HOUSE, Contest, Line, SeatLine, edit_head, enter_word, lines_key
from service.history.lists import stamped
from service.records.hand_info import HandInfo
from service.store.transaction import Transaction

HAND_PREFIX = "hand."
"""Begins the name of the counter for each kind of hand."""


def enter(
    transaction: Transaction,
    hand_info: HandInfo,
    log: Log[Any],
    table_number: int | None,
    belongs_to: Iterable[Contest],
) -> None:
    assert log.hand.ended
    head, game, at = edit_head(transaction), log.hand.game.name, log.hand.ended.at
    position = head.lengths.get(game, 0)
    head.lengths[game] = position + 1
    line = Line(
        hand_info.link(), hand_info.ordinal or log.hand.opened.number, _seats(transaction, hand_info, log)
    )
    transaction.write("RPUSH", lines_key(transaction.room, game), stamped(at, line))
    matches.extend(transaction, hand_info, table_number, game, at, position, line.seats)
    for contest in belongs_to:
        contests.extend(transaction, contest, game, at, position)


def _seats(transaction: Transaction, hand_info: HandInfo, log: Log[Any]) -> list[SeatLine]:
    number, summaries = partial(enter_word, transaction), summarise(log.hand)
    shared = [
        Count(name, seat, amount)
        for seat, summary in enumerate(summaries)
        for name, amount in {"won": int(summary.won), "lost": int(summary.lost), **summary.figures}.items()
    ]
    counted: defaultdict[int, defaultdict[int | None, Counter[int]]]
    counted = defaultdict(lambda: defaultdict(Counter))
    for count in (*shared, *replays_of(log.hand.game).count(log)):
        if count.amount:
            counted[count.seat][count.other][number(count.name)] += count.amount
    return [
        SeatLine(
            seat=seat,
            person=number(occupant.person) if occupant.person else HOUSE,
            net=summary.net,
            outcome=number(summary.outcome),
            hand=number(HAND_PREFIX + summary.hand) if summary.hand else 0,
            counters=dict(counted[seat][None]),
            pairs={other: dict(own) for other, own in counted[seat].items() if other is not None},
        )
        for seat, (occupant, summary) in enumerate(zip(hand_info.seats, summaries, strict=True))
        if summary.played
    ]
