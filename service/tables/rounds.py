"""A Chinchiro table: anyone may bet, and round follows round until nobody does."""

from engine import events
from engine.chinchiro import events as moves
from engine.events import CLOCK, PLAYER
from engine.refusal import Refusal
from service import league
from service.outbox import Post, Urgency
from service.rooms import wallets
from service.rooms.room import Member, load_member
from service.store.answer import Answer, done
from service.tables import bank, commands
from service.tables.bank import round_of, seat_of
from service.tables.commands import Request
from service.tables.croupier import Croupier
from service.tables.table import TABLE_CLOCK, ClockKind, ClosedReason


async def begin(croupier: Croupier, _opener: Request | None = None) -> None:
    croupier.open_hand(croupier.rules())
    await bank.offer(croupier)
    croupier.set_clock("idle", croupier.timers.idle)
    # As urgent as the result before it, and no more, so that the chat shows them in order.
    croupier.redraw(Urgency.RESULT, hand=croupier.dossier.id)


async def next_round(croupier: Croupier) -> None:
    table, settings = croupier.table, croupier.room.settings
    if table.closing or table.game in settings.closed_games or not settings.is_open_in(table.topic):
        croupier.shut("host")
    else:
        await begin(croupier)


def show(croupier: Croupier, person: str) -> None:
    post = Post(croupier.table.id, croupier.table.hand, person if croupier.room.owner else None)
    croupier.redraw_post(post, Urgency.REPLY, anew=True)


async def handle(croupier: Croupier, request: Request) -> Answer:
    match request.command:
        case commands.Attend():
            return done()
        case commands.Close():
            croupier.require_host(request)
            return await close(croupier, "host")
        case commands.Leave():
            return await _leave(croupier, request.person.id)
    croupier.require_current(request)
    answer = await _play(croupier, request, await wallets.enrol(croupier.transaction, request.person))
    await _carry_on(croupier)
    return answer


async def time_out(croupier: Croupier, _seat: int, kind: ClockKind) -> None:
    if kind == "idle":
        await close(croupier, "idle")
        return
    if kind == "betting":
        await _close_betting(croupier, CLOCK)
    else:
        while not croupier.hand.ended:
            await croupier.play(moves.Roll(round_of(croupier).waiting[0], by=CLOCK))
    await _carry_on(croupier)


async def close(croupier: Croupier, reason: ClosedReason) -> Answer:
    if not round_of(croupier).betting:
        croupier.table.closing = True
        croupier.redraw(Urgency.REFRESH, hand=croupier.dossier.id)
        return done("closing")
    await croupier.cancel_hand(reason)
    croupier.shut(reason)
    croupier.redraw(Urgency.RESULT, hand=croupier.dossier.id)
    return done("closed")


async def _play(croupier: Croupier, request: Request, member: Member) -> Answer:
    seat, is_banker = croupier.dossier.seat_of(member.person), bank.banker(croupier) == member.person
    match request.command:
        case commands.Bet(chips):
            return await _bet(croupier, member, chips)
        case commands.Adjust(chips):
            return await _bet(
                croupier, member, chips + (0 if seat is None else round_of(croupier).seats[seat].bet)
            )
        case commands.SameBet():
            if member.last_bet is None:
                raise Refusal("no_last_bet")
            return await _bet(croupier, member, member.last_bet)
        case commands.BetAndRoll(chips):
            await _bet(croupier, member, chips)
            if round_of(croupier).waiting == [await seat_of(croupier, member)] and croupier.is_host(
                member.person
            ):
                await _close_betting(croupier, PLAYER)
            return await _roll(croupier, await seat_of(croupier, member))
        case commands.Entropy(text):
            if not croupier.hand.entry_open:
                raise Refusal("entropy_closed")
            if seat is None:
                await league.require_allowed(croupier.transaction, croupier.table.game, member.person)
            await croupier.play(events.Entropy(await seat_of(croupier, member), text, by=PLAYER))
            return done("entropy", text=text)
        case commands.Bank():
            return await bank.take(croupier, member)
        case commands.PassBank():
            return await bank.decline(croupier, member.person)
        case commands.Withdraw() if is_banker:
            return await bank.decline(croupier, member.person)
        case commands.Roll() if is_banker:
            await _close_betting(croupier, PLAYER)
            return done("dealt")
        case commands.Deal():
            if not is_banker:
                croupier.require_host(request)
            await _close_betting(croupier, PLAYER)
            return done("dealt")
        case commands.Withdraw() | commands.Roll() if seat is None:
            raise Refusal("no_bet")
        case commands.Withdraw() if seat is not None:
            await croupier.play(moves.Withdraw(seat, by=PLAYER))
            return done("withdrawn")
        case commands.Roll() if seat is not None:
            return await _roll(croupier, seat)
    raise Refusal("wrong_game")


async def _bet(croupier: Croupier, member: Member, chips: int) -> Answer:
    await league.require_allowed(croupier.transaction, croupier.table.game, member.person)
    seat = await seat_of(croupier, member)
    round_ = round_of(croupier)
    is_repeat = round_.betting and round_.seats[seat].bet == chips > 0
    if not is_repeat:
        await bank.make_way(croupier, member.person, chips - round_.seats[seat].bet)
        await croupier.play(moves.Bet(seat, chips, by=PLAYER))
    return done("bet", chips=chips, balance=member.balance)


async def _roll(croupier: Croupier, seat: int) -> Answer:
    if not croupier.hand.ended:
        await croupier.play(moves.Roll(seat, by=PLAYER))
    place = round_of(croupier).seats[seat]
    if place.paid is None:
        return done("roll_waits")
    throw = (place.throws or round_of(croupier).dealer.throws)[-1]
    outcome = "roll_won" if place.paid > 0 else "roll_lost" if place.paid < 0 else "roll_tied"
    return done(outcome, dice="—" if throw.spilled else "-".join(map(str, throw.dice)), chips=abs(place.paid))


async def _close_betting(croupier: Croupier, by: str) -> None:
    await croupier.play(moves.Close(by=by))
    for occupant, place in zip(croupier.dossier.seats, round_of(croupier).seats, strict=True):
        if occupant.person and place.bet:
            (await load_member(croupier.transaction, occupant.person)).last_bet = place.bet


async def _leave(croupier: Croupier, person: str) -> Answer:
    """Takes back a bet that is still open. A closed one is played out, by the clock if need be."""
    table, round_, seat = croupier.table, round_of(croupier), croupier.dossier.seat_of(person)
    if seat is not None and round_.betting and round_.seats[seat].bet:
        await croupier.play(moves.Withdraw(seat, by=PLAYER))
    await bank.step_out(croupier, person)
    if person == croupier.room.owner:
        return await close(croupier, "host")
    if croupier.room.owner:
        table.guests = [guest for guest in table.guests if guest != person]
    if person == table.host:
        bettors = (croupier.dossier.seats[seat].person for seat in round_of(croupier).waiting)
        table.host = next((bettor for bettor in bettors if bettor and bettor != person), table.host)
    await _carry_on(croupier)
    is_staked = seat in round_of(croupier).waiting or bank.banker(croupier) == person
    return done("left_with_bet" if is_staked else "left")


async def _carry_on(croupier: Croupier) -> None:
    """Sets the clock that the round now needs, or opens the next round."""
    round_, table, hand = round_of(croupier), croupier.table, croupier.dossier.id
    if round_.over:
        bank.rotate(croupier)
        croupier.redraw(Urgency.RESULT, hand=hand)
        await next_round(croupier)
        return
    needed: ClockKind = "rolling" if not round_.betting else "betting" if round_.waiting else "idle"
    is_new = TABLE_CLOCK not in table.clocks or table.clocks[TABLE_CLOCK].kind != needed
    prompted = is_new and needed != "idle"
    if is_new:
        croupier.set_clock(needed, getattr(croupier.timers, needed), prompted=prompted)
    croupier.redraw(Urgency.PROMPT if prompted else Urgency.REFRESH, hand=hand)
