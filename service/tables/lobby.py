"""A mahjong table before its first hand: who sits down, and when it starts."""

import math

from engine.refusal import Refusal
from service import league
from service.rooms import presence, wallets
from service.store.answer import Answer, done
from service.store.job_queue import Urgency
from service.tables import admission, commands, hosting, matches, terms
from service.tables.commands import Request
from service.tables.croupier import Croupier
from service.tables.table import Chair, Table, table_address
from service.tables.turns import match_of

ANSWER_SECONDS = 30
"""For those who are asked to accept new terms, before the host may start without them."""


def begin(croupier: Croupier, opener: Request) -> None:
    """Seats the opener. A rematch comes with its terms, which the room may have changed since."""
    table, is_rematch = croupier.table, croupier.table.match is not None
    match = table.match = table.match or terms.usual(
        croupier, wallets.enrol(croupier.transaction, opener.person)
    )
    if terms.follow_room(croupier) and is_rematch:
        match.changed = croupier.now
    table.status = "lobby"
    admission.wait_for_players(croupier, "lobby")
    croupier.redraw(Urgency.RESULT, hand=None)
    _join(croupier, opener)


def handle(croupier: Croupier, request: Request) -> Answer:
    croupier.redraw(Urgency.REFRESH, hand=None)
    match request.command:
        case commands.Join():
            return _join(croupier, request)
        case commands.Leave():
            return _leave(croupier, request.person.id)
        case commands.Terms() as wanted:
            hosting.require_host(croupier, request)
            return terms.change(croupier, wanted, request.person.id)
        case commands.Fill():
            hosting.require_host(croupier, request)
            return _start(croupier, request)
    raise Refusal("not_started")


def review(croupier: Croupier) -> None:
    """Follows a change to the room's settings, events or bars."""
    match = match_of(croupier)
    if reason := admission.reason_to_close(croupier):
        matches.close(croupier, reason)
        return
    admission.wait_for_players(croupier, "lobby")
    croupier.redraw(Urgency.REFRESH, hand=None)
    for _, person, _ in match.people:
        if league.is_barred(croupier.transaction, person):
            _leave(croupier, person)
    if croupier.table.is_open and terms.follow_room(croupier):
        _unseat(croupier, match.chairs[croupier.rules().seats :], "bot.unseated.fewer_seats")
        terms.ask_again(croupier)


def _join(croupier: Croupier, request: Request) -> Answer:
    """Sits down, or accepts the terms again."""
    match, person = match_of(croupier), request.person
    seat = match.seat_of(person.id)
    if seat is not None and not match.chairs[seat].asked:
        return done("seated")
    league.require_allowed(croupier.transaction, croupier.table.game, person.id)
    member = wallets.enrol(croupier.transaction, person)
    terms.require_wallet(member, match.stake)
    if seat is None:
        if len(match.chairs) >= croupier.rules().seats:
            raise Refusal("table_full", most=croupier.rules().seats)
        _refuse_second_seat(croupier, person.id)
        match.chairs.append(Chair(person.id, member.name, in_app=request.in_app, reachable=person.reachable))
    chair = match.chairs[-1 if seat is None else seat]
    chair.asked = not terms.has_seen(match, request)
    if chair.asked:
        return done("seated_asked", stake=match.stake, count=match.hands)
    is_complete = len(match.chairs) == croupier.rules().seats or _is_reunited(croupier)
    if is_complete and not any(each.asked for each in match.chairs):
        _fill(croupier)
    return done("seated" if person.reachable or request.in_app else "seated_unreachable")


def _start(croupier: Croupier, request: Request) -> Answer:
    """The host's word accepts the terms for the host alone."""
    match = match_of(croupier)
    if (seat := match.seat_of(request.person.id)) is not None and match.chairs[seat].asked:
        if not terms.has_seen(match, request):
            raise Refusal("terms_changed")
        match.chairs[seat].asked = False
    asked = [chair for chair in match.chairs if chair.asked]
    waited, patience = croupier.now - (match.changed or 0), croupier.parlour.pace.ms(ANSWER_SECONDS)
    if asked and (0 <= waited < patience or asked == match.chairs):
        seconds = math.ceil(max(0, patience - waited) / 1000)
        raise Refusal("terms_pending", name=asked[0].name, seconds=seconds)
    _unseat(croupier, asked, "bot.unseated.no_answer")
    _fill(croupier)
    return done("started")


def _is_reunited(croupier: Croupier) -> bool:
    """Whether a rematch has all of its people back, but for those who have since gone or been barred."""
    match, transaction = match_of(croupier), croupier.transaction
    for awaited in match.expected:
        is_out = presence.is_absent(transaction, awaited) or league.is_barred(transaction, awaited)
        if match.seat_of(awaited) is None and not is_out:
            return False
    return bool(match.expected)


def _refuse_second_seat(croupier: Croupier, person: str) -> None:
    for listed in croupier.room.tables:
        other = croupier.transaction.load(table_address(listed.id), Table)
        if other.match and other.match.is_seated(person):
            raise Refusal("already_playing")


def _unseat(croupier: Croupier, chairs: list[Chair], why: str) -> None:
    for chair in chairs:
        assert chair.person
        _leave(croupier, chair.person)
        croupier.tell(chair.person if croupier.room.owner else None, why, name=chair.name)


def _leave(croupier: Croupier, person: str) -> Answer:
    match = match_of(croupier)
    if (seat := match.seat_of(person)) is None:
        raise Refusal("not_seated")
    del match.chairs[seat]
    if not match.chairs:
        matches.close(croupier, "deserted")
    elif person == croupier.table.host:
        hosting.hand_over(croupier, match.staying)
    return done("left")


def _fill(croupier: Croupier) -> None:
    match = match_of(croupier)
    match.chairs += [Chair(None) for _ in range(croupier.rules().seats - len(match.chairs))]
    croupier.table.status = "playing"
    croupier.redraw(Urgency.RESULT, hand=None)
    matches.next_hand(croupier)
