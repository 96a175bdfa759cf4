"""Which moves a hand allows, and what follows from them."""

from msgspec.structs import replace

from engine.events import CLOCK, HOUSE, PLAYER, Event, Move, Sit
from engine.game import Draws
from engine.refusal import Refusal
from engine.zhuoji.events import (
    Bid,
    Deal,
    Dealt,
    Discard,
    Drew,
    Exchanged,
    Exhausted,
    Flipped,
    Give,
    Kong,
    Melded,
    Paid,
    Pass,
    Pong,
    Received,
    Resolve,
    SeatMove,
    Settled,
    Shuffled,
    Void,
    Voided,
    Win,
    Won,
)
from engine.zhuoji.evolve import evolve, passed_on
from engine.zhuoji.options import on_timeout
from engine.zhuoji.rules import DRAWN_DEALER, HAND_SIZE
from engine.zhuoji.settlement import settle
from engine.zhuoji.state import State, legal_moves, position, win_kind
from engine.zhuoji.tiles import COPIES, count, notation

_NOT_COMPUTERS = (PLAYER, CLOCK, HOUSE)


def decide(state: State, move: Move, draws: Draws) -> list[Event]:
    match move:
        case Resolve():
            return _resolve(state, move)
        case Discard() | Pong() | Kong() | Win() | Pass():
            _check_seat_move(state, move)
            return [] if state.offer else _own_turn(state, move)
        case Void():
            _check_seat_move(state, move)
            return _voids_named(state, move)
        case Give():
            _check_seat_move(state, move)
            return _exchange(state, move, draws) if len(state.moves) == 1 else []
        case Bid():
            _check_seat_move(state, move)
            return _deal(state, draws) if len(state.moves) == 1 else []
        case Deal():
            _check_deal(state, move)
            return [] if state.rules.bidding else _deal(state, draws)
        case Sit():
            if move.by == CLOCK or move.computer in _NOT_COMPUTERS:
                raise Refusal("wrong_actor")
            if len(state.seats) == state.rules.seats:
                raise Refusal("seats_taken")
            return []
    raise Refusal("not_on_offer")


def _check_deal(state: State, deal: Deal) -> None:
    if deal.by not in (PLAYER, CLOCK):
        raise Refusal("wrong_actor")
    if state.phase != "seating":
        raise Refusal("already_dealt")
    if len(state.seats) < state.rules.seats:
        raise Refusal("seats_empty")


def _deal(state: State, draws: Draws) -> list[Event]:
    rules = state.rules
    dealer = draws("dealer").below(rules.seats) if rules.dealer == DRAWN_DEALER else rules.dealer
    wall = tuple(draws("wall").shuffled(rules.tiles))
    events: list[Event] = [Shuffled(dealer, wall)]
    for seat in rules.turn_order(dealer):
        events.append(Dealt(seat, notation(wall[:HAND_SIZE])))
        wall = wall[HAND_SIZE:]
    return [*events, Drew(dealer, wall[0])]


def _check_seat_move(state: State, move: SeatMove) -> None:
    if not 0 <= move.seat < len(state.seats):
        raise Refusal("not_seated")
    place, legal = state.seats[move.seat], legal_moves(state, move.seat)
    if move.by == HOUSE or (place.computer and move.by != place.computer):
        raise Refusal("wrong_actor")
    if not legal:
        raise Refusal("not_awaited")
    if replace(move, by=PLAYER) not in legal:
        raise Refusal(_why_not(state, move))
    if move.by == CLOCK and move != on_timeout(legal, place.hand, place.drawn):
        raise Refusal("not_the_timeout_move")


def _why_not(state: State, move: SeatMove) -> str:
    place = state.seats[move.seat]
    if state.phase != "turn" or not isinstance(move, Discard):
        return "not_on_offer"
    if not count(place.hand, move.tile):
        return "tile_not_held"
    if place.declared:
        return "hand_frozen"
    return "void_first" if place.void_tiles and move.tile[1] != place.void else "cannot_declare"


def _exchange(state: State, last: Give, draws: Draws) -> list[Event]:
    rules, directions = state.rules, list(state.rules.directions)
    direction = directions[draws("exchange").below(len(directions))]
    received = passed_on(rules, (*state.answers, last), direction)
    return [Exchanged(direction), *(Received(seat, received[seat]) for seat in range(rules.seats))]


def _voids_named(state: State, void: Void) -> list[Event]:
    named = {move.seat: move.suit for move in (*state.answers, void) if isinstance(move, Void)}
    return [Voided(tuple(named[seat] for seat in sorted(named)))] if len(named) == len(state.seats) else []


def _own_turn(state: State, move: SeatMove) -> list[Event]:
    if isinstance(move, Win):
        return _end(state, Won(win_kind(None, state.after_kong), (move.seat,), move.tile))
    if isinstance(move, Kong) and count(state.seats[move.seat].hand, move.tile) == COPIES:
        return _with_replacement(state, Melded(move.seat, "concealed_kong", move.tile))
    return []


def _resolve(state: State, resolve: Resolve) -> list[Event]:
    offer = state.offer
    if resolve.by != CLOCK:
        raise Refusal("wrong_actor")
    if not offer:
        raise Refusal("no_claim_window")
    if state.moves:
        raise Refusal("claims_pending")
    if winners := [answer.seat for answer in state.answers if isinstance(answer, Win)]:
        kind = win_kind(offer, state.after_kong)
        return _end(state, Won(kind, tuple(sorted(winners)), offer.tile, offer.seat))
    if offer.kind != "discard":
        return _with_replacement(state, Melded(offer.seat, offer.kind, offer.tile))
    # There are only four of a tile, so at most one seat can meld it.
    for answer in state.answers:
        if isinstance(answer, Kong):
            return _with_replacement(state, Melded(answer.seat, "exposed_kong", offer.tile))
        if isinstance(answer, Pong):
            return [Melded(answer.seat, "pong", offer.tile)]
    if not state.wall:
        return _end(state, Exhausted())
    return [Drew((offer.seat + 1) % len(state.seats), state.wall[0])]


def _with_replacement(state: State, kong: Melded) -> list[Event]:
    return [kong, Drew(kong.seat, state.wall[-1], replacement=True)]


def _end(state: State, ending: Won | Exhausted) -> list[Event]:
    events: list[Event] = [ending, Flipped(state.wall[0])] if state.wall else [ending]
    for event in events:
        state = evolve(state, event)
    result = settle(position(state))
    events += [Paid(paid.payer, paid.payee, paid.points, paid.reason) for paid in result.payments]
    points, chips = zip(*((seat.points, seat.chips) for seat in result.seats), strict=True)
    return [*events, Settled(points, chips, result.next_dealer)]
