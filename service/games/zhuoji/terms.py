"""A lobby's terms, and who has accepted them. Nobody is dealt in on terms that they haven't seen.

A button carries the mark of the terms that its message showed, so a tap accepts those and no others.
"""

import zlib

from engine.events import RuleValues
from engine.refusal import Refusal
from engine.zhuoji.rules import WALLET_IN_STAKES
from service.games.zhuoji import commands
from service.games.zhuoji.options import LOBBY, STAKES, top_stake, usual_stake
from service.games.zhuoji.table import MahjongCroupier, Match
from service.games.zhuoji.turns import LEVELS, USUAL_LEVEL
from service.rooms.room import Member, Settings, load_member
from service.store.answer import Answer, done
from service.store.transaction import pack
from service.tables import admission
from service.tables.commands import Request
from service.tables.messages import Urgency

LENGTHS = (1, 4, 8)
EASY_STAKE = 1
"""Anybody beats easy computers, so at a higher stake they would hand out the house's chips without limit."""
_USUAL_LENGTH = 4


def usual(settings: Settings, opener: Member) -> Match:
    """At the room's usual stake, or else the highest that the opener's wallet allows."""
    stake = usual_stake(settings)
    affordable = [each for each in (*STAKES, stake) if each <= min(stake, _highest_stake(opener))]
    return Match(max(affordable, default=min(STAKES)), _USUAL_LENGTH, USUAL_LEVEL)


def stakes(croupier: MahjongCroupier) -> tuple[int, ...]:
    return tuple(stake for stake in STAKES if stake <= top_stake(croupier.room.settings))


def mark(match: Match) -> int:
    return zlib.crc32(
        pack((match.stake, match.hands, match.level, sorted(_house_rules(match.rules).items())))
    )


def has_seen(match: Match, request: Request) -> bool:
    """A request that names no terms means the present ones, if it can't have been shown any others."""
    if request.prompt is None:
        return request.in_app or match.changed is None
    return request.prompt == mark(match)


def follow_room(croupier: MahjongCroupier) -> bool:
    """Takes the room's rules and its limit on the stake. Returns whether that changed the terms."""
    match, settings = croupier.table.match, croupier.room.settings
    before = mark(match)
    match.stake = min(match.stake, top_stake(settings))
    match.rules = dict(settings.rules.get(croupier.table.game, {}))
    if match.level == "easy" and match.stake > EASY_STAKE:
        match.level = USUAL_LEVEL
    return mark(match) != before


def differ_from_room(croupier: MahjongCroupier) -> bool:
    rooms = croupier.room.settings.rules.get(croupier.table.game, {})
    return _house_rules(croupier.table.match.rules) != _house_rules(rooms)


def change(croupier: MahjongCroupier, wanted: commands.Terms, by: str) -> Answer:
    match = croupier.table.match
    stake, hands, level = (
        wanted.stake or match.stake,
        wanted.hands or match.hands,
        wanted.level or match.level,
    )
    if stake not in (*stakes(croupier), match.stake) or hands not in LENGTHS or level not in LEVELS:
        raise Refusal("bad_terms")
    outcome = "terms"
    if level == "easy" and stake > EASY_STAKE:
        if wanted.level:
            stake, outcome = EASY_STAKE, "terms_easy"
        else:
            level, outcome = USUAL_LEVEL, "terms_not_easy"
    if stake > match.stake:
        for _, person, _ in match.people:
            require_wallet(load_member(croupier.transaction, person), stake)
    if (stake, hands, level) != (match.stake, match.hands, match.level):
        match.stake, match.hands, match.level = stake, hands, level
        ask_again(croupier, but=by)
    return done(outcome, stake=stake, count=hands)


def ask_again(croupier: MahjongCroupier, *, but: str | None = None) -> None:
    """The lobby's time starts again. An edit notifies nobody, so each who is asked gets a message."""
    match = croupier.table.match
    match.changed = croupier.now
    croupier.table.clocks.clear()
    admission.wait_for_players(croupier, LOBBY)
    newly = [chair for _, person, chair in match.people if person != but and not chair.asked]
    for chair in newly:
        chair.asked = True
    croupier.redraw(Urgency.RESULT, hand=None)
    for chair in newly:
        if chair.reachable and not chair.in_app:
            key = "bot.terms_changed" if croupier.room.chat else "bot.terms_changed.private"
            croupier.tell(chair.person, key, room=croupier.room.title if croupier.room.chat else "")


def require_wallet(member: Member, stake: int) -> None:
    if stake > _highest_stake(member):
        raise Refusal("cannot_sit", name=member.name, needed=stake * WALLET_IN_STAKES, stake=stake)


def _highest_stake(member: Member) -> int:
    return member.balance // WALLET_IN_STAKES


def _house_rules(rules: RuleValues) -> RuleValues:
    """A room's rules also hold its usual stake, which a lobby only starts from."""
    return {rule: value for rule, value in rules.items() if rule != "stake"}
