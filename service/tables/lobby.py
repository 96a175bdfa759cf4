"""A mahjong table before its first hand: the terms, and who sits down."""

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.zhuoji.rules import WALLET_IN_STAKES
from service import league
from service.outbox import Urgency
from service.rooms import presence, wallets
from service.rooms.house_rules import STAKES
from service.rooms.room import Member, load_member
from service.store.answer import Answer, done
from service.tables import commands, matches
from service.tables.commands import Request
from service.tables.croupier import Croupier
from service.tables.table import Chair, Match, Table, table_address
from service.tables.turns import LEVELS, match_of

LENGTHS = (1, 4, 8)
_USUAL_LENGTH = 4
_USUAL_LEVEL = "normal"


async def begin(croupier: Croupier, opener: Request) -> None:
    """Seats the opener, at the usual stake or else the highest that their wallet allows."""
    table, settings = croupier.table, croupier.room.settings
    if table.match is None:
        member = await wallets.enrol(croupier.transaction, opener.person)
        usual = settings.usual_stake
        affordable = [stake for stake in (*STAKES, usual) if stake <= min(usual, _highest_stake(member))]
        table.match = Match(max(affordable, default=min(STAKES)), _USUAL_LENGTH, _USUAL_LEVEL)
    table.match.stake = min(table.match.stake, settings.top_stake)
    table.match.rules = dict(settings.rules.get(table.game, {}))
    table.status = "lobby"
    croupier.set_clock("lobby", croupier.timers.lobby)
    croupier.redraw(Urgency.RESULT, hand=None)
    await join(croupier, opener)


def stakes(croupier: Croupier) -> tuple[int, ...]:
    return tuple(stake for stake in STAKES if stake <= croupier.room.settings.top_stake)


async def handle(croupier: Croupier, request: Request) -> Answer:
    croupier.redraw(Urgency.REFRESH, hand=None)
    match request.command:
        case commands.Join():
            return await join(croupier, request)
        case commands.Leave():
            return await _leave(croupier, request.person.id)
        case commands.Terms() as terms:
            croupier.require_host(request)
            return await _set_terms(croupier, terms)
        case commands.Fill():
            croupier.require_host(request)
            await _fill(croupier)
            return done("started")
    raise Refusal("not_started")


async def join(croupier: Croupier, request: Request) -> Answer:
    match, person = match_of(croupier), request.person
    if match.seat_of(person.id) is not None:
        return done("seated")
    await league.require_allowed(croupier.transaction, croupier.table.game, person.id)
    await _refuse_second_seat(croupier, person.id)
    member = await wallets.enrol(croupier.transaction, person)
    _require_wallet(member, match.stake)
    match.chairs.append(Chair(person.id, person.name, in_app=request.in_app, reachable=person.reachable))
    if await _is_reunited(croupier) or len(match.chairs) == croupier.rules().seats:
        await _fill(croupier)
    return done("seated" if person.reachable or request.in_app else "seated_unreachable")


async def start_at_once(croupier: Croupier, opener: Request) -> None:
    """The lobby may be one that a friend opened, in which the opener has yet to sit."""
    for command in (commands.Join(), commands.Fill()):
        if croupier.table.status == "lobby":
            await handle(croupier, replace(opener, command=command))


async def _is_reunited(croupier: Croupier) -> bool:
    """Whether a rematch has all of its people back, but for those who have since gone or been barred."""
    match, transaction = match_of(croupier), croupier.transaction
    for awaited in match.expected:
        is_out = await presence.is_absent(transaction, awaited) or await league.is_barred(
            transaction, awaited
        )
        if match.seat_of(awaited) is None and not is_out:
            return False
    return bool(match.expected)


async def _refuse_second_seat(croupier: Croupier, person: str) -> None:
    for listed in croupier.room.tables:
        other = await croupier.transaction.load(table_address(listed.id), Table)
        if other.match and other.match.is_seated(person):
            raise Refusal("already_playing")


def _highest_stake(member: Member) -> int:
    return member.balance // WALLET_IN_STAKES


def _require_wallet(member: Member, stake: int) -> None:
    if stake > _highest_stake(member):
        raise Refusal("cannot_sit", name=member.name, needed=stake * WALLET_IN_STAKES, stake=stake)


async def _leave(croupier: Croupier, person: str) -> Answer:
    match = match_of(croupier)
    if (seat := match.seat_of(person)) is None:
        raise Refusal("not_seated")
    del match.chairs[seat]
    if not match.chairs:
        await matches.close(croupier, "deserted")
    elif person == croupier.table.host:
        croupier.table.host = match.people[0][1]
    return done("left")


async def _set_terms(croupier: Croupier, terms: commands.Terms) -> Answer:
    match = match_of(croupier)
    stake, hands, level = terms.stake or match.stake, terms.hands or match.hands, terms.level or match.level
    if stake not in (*stakes(croupier), match.stake) or hands not in LENGTHS or level not in LEVELS:
        raise Refusal("bad_terms")
    if stake > match.stake:
        for _, person, _ in match.people:
            _require_wallet(await load_member(croupier.transaction, person), stake)
    match.stake, match.hands, match.level = stake, hands, level
    return done("terms", stake=stake, count=hands)


async def _fill(croupier: Croupier) -> None:
    match = match_of(croupier)
    match.chairs += [Chair(None) for _ in range(croupier.rules().seats - len(match.chairs))]
    croupier.table.status = "playing"
    croupier.redraw(Urgency.RESULT, hand=None)
    await matches.next_hand(croupier)
