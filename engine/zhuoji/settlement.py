"""From a hand's payments to each seat's bill, its chips and the next dealer."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from engine.zhuoji.position import Position
from engine.zhuoji.rules import Rules
from engine.zhuoji.scoring import Standing, payments, standings
from engine.zhuoji.view import Line, Payment, SeatResult, Settlement, Transfer


@lru_cache(maxsize=256)
def settle(position: Position) -> Settlement:
    """Cached, since a hand's events, its summary and each view of its result all ask for it."""
    seats = standings(position)
    paid = payments(position, seats)
    bills = [_bill(seat, paid) for seat in range(len(seats))]
    points = [sum(line.points for line in bill) for bill in bills]
    chips = capped_chips(points, position.rules, position.dealer)
    results = tuple(
        SeatResult(
            hand=standing.won,
            ready=standing.ready,
            waits=tuple(standing.waits),
            burned=standing.burned,
            collector=standing.collector,
            lines=bills[seat],
            points=points[seat],
            chips=chips[seat],
            capped=chips[seat] != points[seat] * position.rules.stake,
        )
        for seat, standing in enumerate(seats)
    )
    capped = any(seat.capped for seat in results)
    return Settlement(tuple(paid), results, capped, _next_dealer(position, seats), _transfers(paid))


def capped_chips(points: Sequence[int], rules: Rules, dealer: int) -> list[int]:
    """Each seat's chips. Nobody loses more than its hold, and net winners share what was collected."""
    chips = [max(own * rules.stake, -rules.hold) for own in points]
    collected = -sum(own for own in chips if own < 0)
    gainers = [seat for seat in rules.turn_order(dealer) if points[seat] > 0]
    gains = sum(points[seat] for seat in gainers)
    for seat in gainers:
        chips[seat] = collected * points[seat] // gains
    for seat in gainers[: -sum(chips)]:
        chips[seat] += 1
    assert sum(chips) == 0, "chips are conserved"
    return chips


def chips_between(settlement: Settlement, rules: Rules) -> dict[tuple[int, int], int]:
    """The chips that went from one seat to another, on balance. They add up to each seat's result.

    Under the cap the points no longer say, so each loss is shared among the net winners as their gains are.
    """
    if not settlement.capped:
        return {(each.payer, each.payee): each.points * rules.stake for each in settlement.transfers}
    due = {seat: result.chips for seat, result in enumerate(settlement.seats) if result.chips > 0}
    paid = {}
    for payer, result in enumerate(settlement.seats):
        left, all_due = -result.chips, sum(due.values())
        for payee, own in due.items():
            if left > 0 and own:
                paid[payer, payee] = chips = left * own // all_due
                left, all_due, due[payee] = left - chips, all_due - own, own - chips
    return paid


def _bill(seat: int, paid: Sequence[Payment]) -> tuple[Line, ...]:
    alike: dict[object, Line] = {}
    for index, payment in enumerate(paid):
        if seat in (payment.payer, payment.payee):
            gain = payment.payee == seat
            other, points = (payment.payer, payment.points) if gain else (payment.payee, -payment.points)
            key = (points, payment.reason, payment.tile, payment.hand, payment.bonuses)
            line = alike.get(key) or Line(index, (), 0)
            alike[key] = Line(line.payment, (*line.others, other), line.points + points)
    return tuple(sorted(alike.values(), key=lambda line: line.points < 0))


def _transfers(paid: Sequence[Payment]) -> tuple[Transfer, ...]:
    owed: Counter[tuple[int, int]] = Counter()
    for payment in paid:
        owed[payment.payer, payment.payee] += payment.points
        owed[payment.payee, payment.payer] -= payment.points
    return tuple(Transfer(*pair, points) for pair, points in owed.most_common() if points > 0)


def _next_dealer(position: Position, seats: Sequence[Standing]) -> int:
    ending = position.ending
    if len(ending.winners) > 1 and ending.giver is not None:
        return ending.giver
    if ending.winners:
        return ending.winners[0]
    not_ready = [seat for seat, standing in enumerate(seats) if not standing.ready]
    if len(not_ready) == 1:
        return not_ready[0]
    ready = (seat for seat in position.rules.turn_order(position.dealer) if seats[seat].ready)
    return next(ready, position.dealer)
