"""A table as one person may see it. The Mini App and the chat both draw this, and nothing else."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.events import RuleValues
from replays.frames import Player
from replays.log import Log
from service.league.tasks import TASKS
from service.records.hand_info import Earned, HandInfo, load_hand
from service.rooms.house_rules import differences
from service.rooms.room import Member, find_member, load_member
from service.rooms.wallets import Kind, Wallet
from service.tables import bank, hosting, terms
from service.tables.croupier import Croupier
from service.tables.standings import Standing, standings
from service.tables.table import LAST_CALL, TABLE_CLOCK, ClosedReason, Match, Status, Table
from service.tables.turns import LEVELS, computer_of

_SHOWN_CLOCKS = ("betting", "rolling", "lobby", "ready", "answer")


class RewardView(Struct, frozen=True, gc=False):
    seat: int
    kind: Kind
    source: str
    chips: int
    goal: int | None
    """A task's, which its text takes."""


class HandView(Struct, frozen=True, gc=False):
    id: str
    number: int
    commitment: str
    entry_open: bool
    entropy: list[str]
    """The viewer's own."""
    contributors: list[int]
    """The seats that have added entropy."""
    players: list[Player]
    seat: int | None
    view: Struct
    link: str | None
    cancelled: str | None
    ordinal: int | None
    """Which hand of its match it is."""
    rewards: list[RewardView]


class ChairView(Struct, frozen=True, gc=False):
    name: str | None
    computer: str | None
    total: int
    ready: bool
    auto: bool
    asked: bool
    """They have yet to accept the lobby's changed terms."""
    left: bool


class MatchView(Struct, frozen=True, gc=False):
    stake: int
    hands: int
    played: int
    level: str
    stakes: tuple[int, ...]
    lengths: tuple[int, ...]
    levels: tuple[str, ...]
    seat_count: int
    seats: list[ChairView]
    departed: list[ChairView]
    seat: int | None
    never_pong: bool
    bank: int
    invitation: str | None
    rematch: str | None
    terms: int
    """The mark to send as the prompt of `join` and `fill`."""
    host_lapses: int | None
    """In a lobby, from when anybody who sits there may act as its host."""
    standings: list[Standing]
    """Once the match is over."""


class BankOffer(Struct, frozen=True):
    name: str | None
    """Whose turn it is to bank; None if anybody may."""
    yours: bool
    """Whether the viewer may take it."""
    chips: int
    """What they would put up."""


class RoomView(Struct, frozen=True, gc=False):
    id: str
    title: str
    private: bool
    own: bool = False
    """Whether it is the viewer's private room."""


class TableView(Struct, frozen=True, gc=False, tag="table"):
    id: str
    game: str
    room: RoomView
    status: Status
    closed_reason: ClosedReason | None
    deadline: int | None
    host: bool
    host_name: str | None
    wallet: Wallet
    rules: RuleValues
    differences: RuleValues
    """The house rules among them that aren't at their defaults."""
    bank_offer: BankOffer | None
    """In Chinchiro's traditional deal, while the bank can be taken."""
    hand: HandView | None
    last: HandView | None
    last_bet: int | None
    match: MatchView | None
    invitation: str | None
    now: int = 0
    """Filled in as it is sent, so that two views of the same state are equal."""


def hand_view(hand_info: HandInfo, log: Log[Any], person: str | None) -> HandView:
    return _hand_views(hand_info, log, [person])[0]


def table_view(croupier: Croupier, person: str | None, invitation: str | None = None) -> TableView:
    """With None, a spectator's view. `invitation` is the table's link, shown in a private room only."""
    return table_views(croupier, [person], invitation)[0]


def table_views(
    croupier: Croupier, people: Sequence[str | None], invitation: str | None = None
) -> list[TableView]:
    """Each person's view. What they have in common is worked out once."""
    table, room, match = croupier.table, croupier.room, croupier.table.match
    nothing: Sequence[HandView | None] = [None] * len(people)
    hands = _hand_views(croupier.hand_info, croupier.log, people) if table.hand else nothing
    # In the thick of a mahjong hand nobody looks at the one before, and it would double every update.
    shows_last = table.last and not (match and table.hand and not croupier.hand.entry_open)
    before = load_hand(croupier.transaction, table.last) if table.last and shows_last else None
    lasts = _hand_views(*before, people) if before else nothing
    invitation = invitation if room.owner and table.is_open else None
    rules = croupier.hand.opened.rules if table.hand else msgspec.to_builtins(croupier.rules())
    room_view, unusual = RoomView(room.id, room.title, room.owner is not None), differences(table.game, rules)
    match_view = _match_view(croupier, match, invitation) if match else None
    seats = {chair.person: seat for seat, chair in enumerate(match.chairs) if chair.person} if match else {}
    is_bank_vacant, host_name = bank.is_vacant(croupier), hosting.host_name(croupier)
    views = []
    for person, hand, last in zip(people, hands, lasts, strict=True):
        member = find_member(croupier.transaction, person) if person else None
        seat = seats.get(person) if person else None
        deadline, time_bank = countdown(table, seat)
        if match and match_view:
            match_view = replace(
                match_view,
                seat=seat,
                never_pong=bool(member and member.never_pong),
                bank=time_bank,
                standings=standings(match, person) if match.played and not table.is_open else [],
            )
        view = TableView(
            id=table.id,
            game=table.game,
            room=replace(room_view, own=True) if person and person == room.owner else room_view,
            status=table.status,
            closed_reason=table.closed_reason,
            deadline=deadline,
            host=person is not None and croupier.is_host(person),
            host_name=host_name,
            wallet=Wallet.of(member),
            rules=rules,
            differences=unusual,
            bank_offer=_bank_offer(croupier, person, member) if is_bank_vacant else None,
            hand=hand,
            last=last,
            last_bet=member.last_bet if member else None,
            match=match_view,
            invitation=invitation,
        )
        views.append(view)
    return views


def countdown(table: Table, seat: int | None) -> tuple[int | None, int]:
    """When the viewer's countdown ends, and how much of it comes from their time bank."""
    clock, time_bank = table.clocks.get(TABLE_CLOCK), 0
    if clock and (sooner := table.clocks.get(LAST_CALL)) and sooner.due < clock.due:
        clock = sooner if sooner.running else clock
    if table.match and seat is not None and seat in table.clocks:
        clock, time_bank = table.clocks[seat], table.match.chairs[seat].bank
    return clock.due if clock and clock.running and clock.kind in _SHOWN_CLOCKS else None, time_bank


def _hand_views(hand_info: HandInfo, log: Log[Any], people: Sequence[str | None]) -> list[HandView]:
    hand = log.hand
    seats = {who.person: seat for seat, who in enumerate(hand_info.seats) if who.person}
    view_for = hand.game.views(hand.state)
    common = HandView(
        id=hand_info.id,
        number=hand.opened.number,
        commitment=hand.opened.commitment,
        entry_open=hand.entry_open,
        entropy=[],
        contributors=sorted({entropy.seat for entropy in hand.entropy}),
        players=[
            Player(who.name, sit.computer) for who, sit in zip(hand_info.seats, hand.seats, strict=True)
        ],
        seat=None,
        view=view_for(None),
        link=hand_info.link() if hand_info.sealed else None,
        cancelled=hand.cancelled.reason if hand.cancelled else None,
        ordinal=hand_info.ordinal,
        rewards=[_reward_view(reward) for reward in hand_info.rewards],
    )
    return [
        common
        if person is None or (seat := seats.get(person)) is None
        else replace(
            common,
            entropy=[entropy.text for entropy in hand.entropy if entropy.seat == seat],
            seat=seat,
            view=view_for(seat),
        )
        for person in people
    ]


def _reward_view(reward: Earned) -> RewardView:
    task = TASKS.get(reward.source.rpartition(":")[2]) if reward.kind == "task" else None
    return RewardView(reward.seat, reward.kind, reward.source, reward.chips, task.goal if task else None)


def _bank_offer(croupier: Croupier, person: str | None, member: Member | None) -> BankOffer:
    freed = member.holds.get(croupier.hand_info.id, 0) if member else 0
    chips = bank.put_up(bank.round_of(croupier), Wallet.of(member).balance + freed)
    if not croupier.table.bankers:
        return BankOffer(None, person is not None, chips)
    first = load_member(croupier.transaction, croupier.table.bankers[0])
    return BankOffer(first.name, first.person == person, chips)


def _match_view(croupier: Croupier, match: Match, invitation: str | None) -> MatchView:
    """As a stranger sees it."""
    chairs = [
        ChairView(
            chair.name or None,
            None if chair.person else computer_of(match, chair),
            chair.total,
            chair.ready,
            chair.auto,
            chair.asked,
            chair.left,
        )
        for chair in (*match.chairs, *match.departed)
    ]
    return MatchView(
        stake=match.stake,
        hands=match.hands,
        played=match.played,
        level=match.level,
        stakes=terms.stakes(croupier),
        lengths=terms.LENGTHS,
        levels=tuple(LEVELS),
        seat_count=croupier.rules().seats if croupier.table.status == "lobby" else len(match.chairs),
        seats=chairs[: len(match.chairs)],
        departed=chairs[len(match.chairs) :],
        seat=None,
        never_pong=False,
        bank=0,
        invitation=invitation,
        rematch=match.rematch,
        terms=terms.mark(match),
        host_lapses=hosting.lapses_at(croupier),
        standings=[],
    )
