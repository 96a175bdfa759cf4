"""A mahjong match from its first hand to its standings."""

from engine import events
from engine.events import CLOCK, PLAYER
from engine.refusal import Refusal
from engine.zhuoji import carried
from engine.zhuoji.events import Deal
from service.games.zhuoji import commands, folding, standings, turns
from service.games.zhuoji.options import EXTRA_TIME, READY
from service.games.zhuoji.table import Chair, MahjongCroupier, Match
from service.games.zhuoji.turns import computer_of, redraw_group, redraw_seat
from service.rooms.room import load_member
from service.store.answer import Answer, done
from service.tables import admission, hosting
from service.tables.commands import Entropy, Leave, Request
from service.tables.messages import Post, Urgency
from service.tables.table import ClosedReason

READING_SECONDS = 18
"""How long the next deal waits for somebody on autoplay, who would otherwise never see the settlement."""


def next_hand(croupier: MahjongCroupier) -> None:
    """Opens a hand for getting ready, which is also the time to add entropy."""
    table, match = croupier.table, croupier.table.match
    today = (
        {"weekday": croupier.room.day(croupier.now).isoweekday()}
        if match.rules.get("weekday_chicken")
        else {}
    )
    rules = croupier.rules(stake=match.stake, **match.carried, **today, last_hand=_doubles(match))
    _replace_the_missing(croupier, rules.hold)
    if not match.people:
        close(croupier, "deserted")
        return
    if match.seat_of(table.host) is None:
        hosting.hand_over(croupier, match.staying)
    croupier.open_hand(rules)
    croupier.edit_hand_info().ordinal = match.played + 1
    match.prompt = None
    for seat, chair in enumerate(match.chairs):
        chair.ready, chair.has_post, chair.lifted = chair.plays_itself, False, None
        chair.extra_time = croupier.pace.ms(croupier.seconds(EXTRA_TIME))
        if chair.person is None:
            croupier.seat_computer(computer_of(match, chair))
            continue
        member = load_member(croupier.transaction, chair.person)
        chair.name = member.name
        croupier.seat_person(member)
        if croupier.room.owner or not chair.in_app:
            redraw_seat(croupier, seat, Urgency.RESULT)
    table.clocks.clear()
    croupier.set_clock("ready", croupier.seconds(READY), prompted=True)
    for seat, _, chair in match.people:
        if chair.auto and match.played:
            croupier.set_clock("read", min(READING_SECONDS, croupier.seconds(READY)), seat=seat)
    redraw_group(croupier, Urgency.RESULT)


def _doubles(match: Match) -> bool:
    """最后一局翻倍: whether the next hand is the one, which a match of one hand doesn't have."""
    return bool(match.rules.get("last_hand_doubles")) and match.played + 1 == match.hands > 1


def show(croupier: MahjongCroupier, person: str) -> None:
    table, match = croupier.table, croupier.table.match
    if not croupier.room.owner:
        croupier.redraw(Urgency.REPLY, hand=table.hand, anew=True)
    elif table.hand and (seat := match.seat_of(person)) is not None:
        redraw_seat(croupier, seat, Urgency.REPLY, anew=True)
    else:
        croupier.redraw_post(Post(table.id, None, person), Urgency.REPLY, anew=True)


def handle(croupier: MahjongCroupier, request: Request) -> Answer:
    match = croupier.table.match
    seat = match.seat_of(request.person.id)
    if seat is None or match.chairs[seat].left:
        raise Refusal("already_started" if isinstance(request.command, commands.Join) else "not_seated")
    answer = _handle_seat(croupier, request, seat, match.chairs[seat])
    _carry_on(croupier)
    return answer


def attend(croupier: MahjongCroupier, request: Request, in_app: bool) -> Answer:
    """Moves a seat's prompts between the Mini App and the private chat, at any moment."""
    seat = croupier.table.match.seat_of(request.person.id)
    if seat is None:
        return done()
    chair = croupier.table.match.chairs[seat]
    was_stranded = chair.is_stranded
    chair.in_app, chair.reachable = in_app, request.person.reachable
    if croupier.table.hand is None:
        if chair.is_stranded != was_stranded:
            croupier.redraw(Urgency.REFRESH, hand=None)
    elif in_app:
        croupier.start_clock(seat)
        if chair.has_post:
            redraw_seat(croupier, seat, Urgency.REFRESH)
    elif chair.reachable:
        redraw_seat(croupier, seat, Urgency.PROMPT, anew=seat in croupier.table.clocks or not request.in_app)
    return done("in_chat" if not in_app else "ok")


def time_out(croupier: MahjongCroupier, seat: int, kind: str) -> None:
    if kind == "lobby":
        close(croupier, admission.reason_to_close(croupier) or "expired")
        return
    if kind == "ready":
        _deal(croupier, CLOCK)
    elif kind != "read":
        turns.time_out(croupier, seat, kind)
    _carry_on(croupier)


def close(croupier: MahjongCroupier, reason: ClosedReason | None) -> Answer:
    """A hand that has been dealt is always played out first."""
    if croupier.table.hand and not croupier.hand.entry_open:
        croupier.table.closing = True
        return done("closing")
    if croupier.table.hand:
        croupier.cancel_hand(reason or "closed")
        show_result(croupier)
    croupier.shut(reason)
    croupier.redraw(Urgency.RESULT, hand=None, anew=croupier.table.match.played > 0)
    return done("closed")


def review(croupier: MahjongCroupier) -> None:
    """Follows a change to the room's bars or language. A hand that has been dealt is played out."""
    match = croupier.table.match
    barred = [person for person in match.staying if croupier.is_barred(person)]
    if croupier.table.host in barred:
        hosting.hand_over(croupier, match.staying)
    if barred and croupier.hand.entry_open:
        _open_again(croupier, "barred")
    else:
        redraw_group(croupier, Urgency.REFRESH)


def _handle_seat(croupier: MahjongCroupier, request: Request, seat: int, chair: Chair) -> Answer:
    match request.command:
        case Leave():
            return _leave(croupier, seat, chair)
        case commands.Auto(on):
            _set_auto(croupier, seat, chair, on)
            return done("auto_on" if on else "auto_off")
        case commands.Ready():
            croupier.require_current(request)
            if croupier.hand.entry_open:
                chair.ready, chair.auto, chair.timeouts = True, False, 0
                croupier.table.clocks.pop(seat, None)
                _show_readiness(croupier, seat, chair)
            return done("ready")
        case Entropy(text):
            croupier.require_current(request)
            croupier.play(events.Entropy(seat, text, by=PLAYER))
            return done("entropy", text=text)
        case commands.Move() | commands.Choose() | commands.Lift() | commands.Pick():
            croupier.require_current(request)
            return turns.answer(croupier, request, seat)
        case commands.Join() | commands.Fill() | commands.Terms() | commands.Rematch():
            raise Refusal("already_started")
    raise Refusal("wrong_game")


def _set_auto(croupier: MahjongCroupier, seat: int, chair: Chair, on: bool) -> None:
    if chair.auto != on:
        chair.auto, chair.timeouts, chair.ready = on, 0, chair.ready or on
        # Without its clock the seat is asked again, this time of the right player.
        if on or (seat in croupier.table.clocks and croupier.table.clocks[seat].kind == "think"):
            croupier.table.clocks.pop(seat, None)
        _show_readiness(croupier, seat, chair)


def _show_readiness(croupier: MahjongCroupier, seat: int, chair: Chair) -> None:
    redraw_group(croupier, Urgency.REFRESH)
    if chair.has_post:
        redraw_seat(croupier, seat, Urgency.REPLY)


def _leave(croupier: MahjongCroupier, seat: int, chair: Chair) -> Answer:
    if croupier.hand.entry_open:
        chair.left = True
        _open_again(croupier, "left")
        return done("left_match" if croupier.table.is_open and croupier.table.match.played else "left")
    _set_auto(croupier, seat, chair, True)
    _show_readiness(croupier, seat, chair)
    chair.left = True
    if chair.person == croupier.table.host:
        hosting.hand_over(croupier, croupier.table.match.staying)
    return done("left_mid_hand")


def _open_again(croupier: MahjongCroupier, reason: str) -> None:
    """Before the deal, with computers in the place of those who are out."""
    croupier.cancel_hand(reason)
    show_result(croupier)
    next_hand(croupier)


def _replace_the_missing(croupier: MahjongCroupier, hold: int) -> None:
    match = croupier.table.match
    for seat, person, chair in match.people:
        balance = load_member(croupier.transaction, person).balance
        is_barred = croupier.is_barred(person)
        is_out = is_barred or balance < hold
        if is_out and not chair.left:
            text = "bot.replaced.barred" if is_barred else "bot.replaced"
            for reader in {person, *croupier.audience}:
                croupier.tell(reader, text, name=chair.name, needed=hold)
        if chair.left or is_out:
            match.departed.append(chair)
            match.chairs[seat] = Chair(None, stands_in_for=person)


def _deal(croupier: MahjongCroupier, by: str) -> None:
    croupier.play(Deal(by=by))
    redraw_group(croupier, Urgency.REPLY)


def _carry_on(croupier: MahjongCroupier) -> None:
    table, match = croupier.table, croupier.table.match
    if not table.is_open:
        return
    if croupier.hand.entry_open:
        is_being_read = any(clock.kind == "read" for clock in table.clocks.values())
        if is_being_read or not all(chair.ready for chair in match.chairs):
            return
        _deal(croupier, PLAYER)
    turns.advance(croupier)
    if croupier.hand.ended:
        _finish_hand(croupier)


def _finish_hand(croupier: MahjongCroupier) -> None:
    match = croupier.table.match
    match.played, match.carried = match.played + 1, carried(croupier.hand.state)
    standings.count(match, croupier.hand, croupier.hand_info.link())
    folding.note(
        croupier.table, croupier.hand_info.id, croupier.hand.net, is_quiet=croupier.room.settings.quiet
    )
    show_result(croupier)
    if match.played == match.hands:
        close(croupier, None)
    elif croupier.table.closing:
        close(croupier, "host")
    elif all(chair.left for _, _, chair in match.people):
        close(croupier, "deserted")
    elif all(chair.left or chair.timeouts >= turns.TIMEOUTS_BEFORE_AUTO for _, _, chair in match.people):
        close(croupier, "unattended")
    else:
        next_hand(croupier)


def show_result(croupier: MahjongCroupier) -> None:
    redraw_group(croupier, Urgency.RESULT)
    for seat, person, chair in croupier.table.match.people:
        if chair.has_post:
            croupier.redraw_post(Post(croupier.table.id, croupier.hand_info.id, person, seat), Urgency.RESULT)
