"""States what a command did to a hand, for the house to sign.

The statement is kept with the command's answer, so a repeat is told the time at which the first arrived.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from engine.refusal import Refusal
from replays.acknowledgements import CommandRefused, MovesTaken, encode
from replays.games import replays_of
from service.records.hand_info import HandInfo, hand_address
from service.store.answer import Answer, Refused
from service.tables.commands import Request
from service.tables.croupier import Croupier


def stated(request: Request, handle: Callable[[Croupier[Any]], Answer], croupier: Croupier[Any]) -> Answer:
    """Handles a request. Its answer has a statement if it was refused or made a move."""
    hand = croupier.table.hand
    before, seat = (croupier.log, croupier.hand_info.seat_of(request.person.id)) if hand else (None, None)
    try:
        answer = handle(croupier)
    except Refusal as refusal:
        raise Refused(_refused(Answer.of(refusal), request, croupier.now)) from None
    if answer.refused:
        return _refused(answer, request, croupier.now)
    if not (hand and before):
        return answer
    after = croupier.transaction.logs.get(hand, before)
    shown = None
    if seat is None:
        seat = croupier.transaction.load(hand_address(hand), HandInfo).seat_of(request.person.id)
    else:
        shown = replays_of(before.hand.game).sight(before.hand.state, seat)
    if seat is None or not (moves := _own_moves(after.text[len(before.text) :], seat)):
        return answer
    return replace(
        answer, statement=encode(MovesTaken(hand, seat, request.prompt, croupier.now, moves, shown))
    )


def _refused(answer: Answer, request: Request, now: int) -> Answer:
    if request.hand is None:
        return answer
    statement = CommandRefused(request.hand, request.prompt, now, request.command, answer.reason)
    return replace(answer, statement=encode(statement))


def _own_moves(written: bytes, seat: int) -> list[Raw]:
    """The seat's own, up to the first outcome, which may renumber the seats. The others' may be secret."""
    own, moves = b'"seat":%d,' % seat, []
    for line in written.splitlines():
        if b'"by":' not in line:
            break
        if own in line and b'"by":"player"' in line:
            moves.append(Raw(line))
    return moves
