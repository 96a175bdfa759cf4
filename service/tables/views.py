"""A table as one person may see it. The Mini App and the chat both draw this, and nothing else."""

from typing import Any

import msgspec
from msgspec import Struct

from engine.events import RuleValues
from replays.frames import Player
from replays.log import Log
from service.rooms.house_rules import differences
from service.rooms.room import Member, find_member, load_member
from service.rooms.wallets import Wallet
from service.tables import bank
from service.tables.croupier import Croupier
from service.tables.dossier import Dossier, load_hand
from service.tables.lobby import LENGTHS, stakes
from service.tables.table import TABLE_CLOCK, ClosedReason, Match, Status
from service.tables.turns import LEVELS

_SHOWN_CLOCKS = ("betting", "rolling", "lobby", "ready", "answer")


class HandView(Struct, frozen=True):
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


class ChairView(Struct, frozen=True):
    name: str | None
    computer: str | None
    total: int
    ready: bool
    auto: bool


class MatchView(Struct, frozen=True):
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


class BankOffer(Struct, frozen=True):
    name: str | None
    """Whose turn it is to bank; None if anybody may."""
    yours: bool
    """Whether the viewer may take it."""


class RoomView(Struct, frozen=True):
    id: str
    title: str
    private: bool


class TableView(Struct, frozen=True, tag="table"):
    id: str
    game: str
    room: RoomView
    status: Status
    closed_reason: ClosedReason | None
    deadline: int | None
    host: bool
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


def hand_view(dossier: Dossier, log: Log[Any], person: str | None) -> HandView:
    hand, seat = log.hand, dossier.seat_of(person) if person else None
    return HandView(
        id=dossier.id,
        number=hand.opened.number,
        commitment=hand.opened.commitment,
        entry_open=hand.entry_open,
        entropy=[entropy.text for entropy in hand.entropy if entropy.seat == seat],
        contributors=sorted({entropy.seat for entropy in hand.entropy}),
        players=[Player(who.name, sit.computer) for who, sit in zip(dossier.seats, hand.seats, strict=True)],
        seat=seat,
        view=hand.game.view(hand.state, seat),
        link=dossier.link() if dossier.sealed else None,
        cancelled=hand.cancelled.reason if hand.cancelled else None,
    )


async def table_view(croupier: Croupier, person: str | None, invitation: str | None = None) -> TableView:
    """With None, a spectator's view. `invitation` is the table's link, shown in a private room only."""
    table, room = croupier.table, croupier.room
    member = await find_member(croupier.transaction, person) if person else None
    seat = table.match.seat_of(person) if table.match and person else None
    clock = table.clocks.get(TABLE_CLOCK if seat is None or seat not in table.clocks else seat)
    # In the thick of a mahjong hand nobody looks at the one before, and it would double every update.
    shows_last = table.last and not (table.match and table.hand and not croupier.hand.entry_open)
    last = await load_hand(croupier.transaction, table.last) if table.last and shows_last else None
    invitation = invitation if room.owner and table.is_open else None
    rules = croupier.hand.opened.rules if table.hand else msgspec.to_builtins(croupier.rules())
    return TableView(
        id=table.id,
        game=table.game,
        room=RoomView(room.id, room.title, room.owner is not None),
        status=table.status,
        closed_reason=table.closed_reason,
        deadline=clock.due if clock and clock.running and clock.kind in _SHOWN_CLOCKS else None,
        host=person is not None and croupier.is_host(person),
        wallet=Wallet.of(member),
        rules=rules,
        differences=differences(table.game, rules),
        bank_offer=await _bank_offer(croupier, person),
        hand=hand_view(croupier.dossier, croupier.log, person) if table.hand else None,
        last=hand_view(*last, person) if last else None,
        last_bet=member.last_bet if member else None,
        match=_match_view(croupier, table.match, seat, member, invitation) if table.match else None,
        invitation=invitation,
    )


async def _bank_offer(croupier: Croupier, person: str | None) -> BankOffer | None:
    if not bank.is_vacant(croupier):
        return None
    if not croupier.table.bankers:
        return BankOffer(None, person is not None)
    first = await load_member(croupier.transaction, croupier.table.bankers[0])
    return BankOffer(first.name, first.person == person)


def _match_view(
    croupier: Croupier, match: Match, seat: int | None, member: Member | None, invitation: str | None
) -> MatchView:
    chairs = [
        ChairView(
            chair.name or None,
            None if chair.person else LEVELS[match.level],
            chair.total,
            chair.ready,
            chair.auto,
        )
        for chair in (*match.chairs, *match.departed)
    ]
    is_asked = seat is not None and seat in croupier.table.clocks
    return MatchView(
        stake=match.stake,
        hands=match.hands,
        played=match.played,
        level=match.level,
        stakes=stakes(croupier),
        lengths=LENGTHS,
        levels=tuple(LEVELS),
        seat_count=croupier.rules().seats if croupier.table.status == "lobby" else len(match.chairs),
        seats=chairs[: len(match.chairs)],
        departed=chairs[len(match.chairs) :],
        seat=seat,
        never_pong=bool(member and member.never_pong),
        bank=match.chairs[seat].bank if seat is not None and is_asked else 0,
        invitation=invitation,
        rematch=match.rematch,
    )
