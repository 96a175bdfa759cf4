"""How each event changes the state."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from engine.events import Event, Sit
from engine.zhuoji import options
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
    Pass,
    Pong,
    SeatMove,
    Settled,
    Shuffled,
    Void,
    Voided,
    Win,
    Won,
)
from engine.zhuoji.hands import Meld
from engine.zhuoji.position import FirstChicken
from engine.zhuoji.rules import HAND_SIZE, Direction, Rules
from engine.zhuoji.state import SeatState, State
from engine.zhuoji.tiles import COPIES, ONE, Tile, count, pack
from engine.zhuoji.view import Ending, Happening, HappeningKind, Offer, Phase


def evolve(state: State, event: Event) -> State:
    step = _STEPS.get(type(event))
    return step(state, event) if step else state


def _sit(state: State, sit: Sit) -> State:
    place = SeatState(computer=sit.computer, bid=state.rules.fixed_bid or None)
    return replace(state, seats=(*state.seats, place))


def _deal(state: State, _: Deal) -> State:
    return _ask_everyone(state, "bid") if state.rules.bidding else state


def _bid(state: State, bid: Bid) -> State:
    """The prompt stays, because the other seats are still answering it."""
    seats = _with(state, bid.seat, replace(state.seats[bid.seat], bid=bid.points))
    return replace(
        state, seats=seats, moves={seat: own for seat, own in state.moves.items() if seat != bid.seat}
    )


def _shuffled(state: State, shuffled: Shuffled) -> State:
    dealer, rules = shuffled.dealer, state.rules
    phase: Phase = "exchange" if rules.exchange else "void" if rules.void_suit else "turn"
    state = replace(state, phase=phase, dealer=dealer, turn=dealer, wall=shuffled.wall)
    return _announced(state, "deal", (dealer,), None)


def _dealt(state: State, dealt: Dealt) -> State:
    place = replace(state.seats[dealt.seat], hand=pack(state.wall[:HAND_SIZE]), blessed=state.rules.blessings)
    return replace(state, seats=_with(state, dealt.seat, place), wall=state.wall[HAND_SIZE:])


def _drew(state: State, drew: Drew) -> State:
    seat, place = drew.seat, state.seats[drew.seat]
    place = replace(place, hand=place.hand + ONE[drew.tile], drawn=drew.tile, passed_win=False)
    wall = state.wall[:-1] if drew.replacement else state.wall[1:]
    if state.phase in options.BEFORE_PLAY:
        return _ask_everyone(replace(state, wall=wall, seats=_with(state, seat, place)), state.phase)
    return _turn(replace(state, wall=wall, after_kong=drew.replacement), seat, place)


def passed_on(rules: Rules, answers: Iterable[SeatMove], direction: Direction) -> dict[int, tuple[Tile, ...]]:
    """The tiles that each seat gets in the exchange."""
    gifts = (move for move in answers if isinstance(move, Give))
    return {(give.seat + rules.directions[direction]) % rules.seats: give.tiles for give in gifts}


def _exchanged(state: State, exchanged: Exchanged) -> State:
    given = {move.seat: move.tiles for move in state.answers if isinstance(move, Give)}
    received = passed_on(state.rules, state.answers, exchanged.direction)
    seats = tuple(
        replace(place, hand=place.hand - pack(given[seat]) + pack(received[seat]), received=received[seat])
        for seat, place in enumerate(state.seats)
    )
    state = replace(state, seats=seats, exchange=exchanged.direction)
    if state.rules.void_suit:
        return _announced(_ask_everyone(state, "void"), "exchanged", (), None)
    return _announced(_turn(state, state.dealer, seats[state.dealer]), "exchanged", (), None)


def _voided(state: State, voided: Voided) -> State:
    seats = tuple(replace(place, void=suit) for place, suit in zip(state.seats, voided.suits, strict=True))
    return _announced(
        _turn(replace(state, seats=seats), state.dealer, seats[state.dealer]), "voided", (), None
    )


def _discard(state: State, discard: Discard) -> State:
    seat, tile, place = discard.seat, discard.tile, state.seats[discard.seat]
    place = replace(
        place,
        hand=place.hand - ONE[tile],
        river=(*place.river, tile),
        declared=place.declared or discard.declare,
        drawn=None,
        has_discarded=True,
        blessed=False,
        passed_win=False,
        received=(),
    )
    if tile in state.rules.fixed_chickens and tile not in state.first_chickens:
        firsts = {**state.first_chickens, tile: FirstChicken(seat)}
        state = replace(state, first_chickens=firsts, first_chicken_on_offer=True)
    return _window(state, place, Offer(seat, tile, "discard"), "declared" if discard.declare else "discarded")


def _kong(state: State, kong: Kong) -> State:
    seat, tile, place = kong.seat, kong.tile, state.seats[kong.seat]
    if state.offer or count(place.hand, tile) == COPIES:
        return _answer(state, kong)
    offer = Offer(seat, tile, "added_kong" if tile == place.drawn else "late_kong")
    place = replace(place, hand=place.hand - ONE[tile], drawn=None)
    return _window(state, place, offer, "added_kong" if offer.kind == "added_kong" else "late_kong")


def _answer(state: State, move: SeatMove) -> State:
    """Only notes the move. What comes of it is an outcome, so a claim changes nothing that others see."""
    moves, seats = dict(state.moves), state.seats
    could_win = isinstance(moves.pop(move.seat)[0], Win)
    if state.offer and could_win and not isinstance(move, Win):
        seats = _with(state, move.seat, replace(seats[move.seat], passed_win=True))
    return replace(state, seats=seats, moves=moves, answers=(*state.answers, move))


def _melded(state: State, event: Melded) -> State:
    seat, kind, tile, place = event.seat, event.kind, event.tile, state.seats[event.seat]
    if kind in ("added_kong", "late_kong"):
        melds = tuple(replace(meld, kind=kind) if meld.tile == tile else meld for meld in place.melds)
        return _turn(state, seat, replace(place, melds=melds), owes_move=False)
    meld = Meld(kind, tile, state.offer.seat if state.offer else None)
    hand = place.hand - (meld.size - 1 if state.offer else meld.size) * ONE[tile]
    place = replace(place, hand=hand, melds=(*place.melds, meld), drawn=None, blessed=False)
    state = replace(_offer_taken(state, seat), after_kong=False)
    return _announced(_turn(state, seat, place, owes_move=kind == "pong"), kind, (seat,), tile)


def _won(state: State, won: Won) -> State:
    if won.giver is None:
        place = state.seats[state.turn]
        place = replace(place, hand=place.hand - ONE[won.tile], drawn=None)
        state = replace(state, seats=_with(state, state.turn, place))
    return _ended(_offer_taken(state, None), Ending(won.kind, won.winners, won.tile, won.giver))


def _offer_taken(state: State, melder: int | None) -> State:
    """Takes a claimed discard out of its river, for a meld or, with None, for a win."""
    if not state.offer or state.offer.kind != "discard":
        return state
    giver, tile, firsts = state.offer.seat, state.offer.tile, dict(state.first_chickens)
    if state.first_chicken_on_offer and melder is None:
        del firsts[tile]
    elif state.first_chicken_on_offer:
        firsts[tile] = FirstChicken(giver, melder)
    place = replace(state.seats[giver], river=state.seats[giver].river[:-1])
    return replace(state, seats=_with(state, giver, place), first_chickens=firsts)


def _ask_everyone(state: State, phase: Phase) -> State:
    moves = {seat: options.BEFORE_PLAY[phase](seat, place) for seat, place in enumerate(state.seats)}
    return replace(state, phase=phase, prompt=state.prompt + 1, moves=moves, answers=())


def _turn(state: State, seat: int, place: SeatState, *, owes_move: bool = True) -> State:
    return replace(
        state,
        phase="turn",
        prompt=state.prompt + 1,
        seats=_with(state, seat, place),
        turn=seat,
        moves={seat: options.on_turn(seat, place, state.rules, bool(state.wall))} if owes_move else {},
        answers=(),
        offer=None,
        first_chicken_on_offer=False,
    )


def _window(state: State, place: SeatState, offer: Offer, kind: HappeningKind) -> State:
    state = replace(state, phase="claims", seats=_with(state, offer.seat, place), offer=offer)
    return _announced(replace(state, moves=options.on_offer(state, offer)), kind, (offer.seat,), offer.tile)


def _ended(state: State, ending: Ending) -> State:
    state = replace(state, phase="over", moves={}, answers=(), offer=None, ending=ending)
    return _announced(state, ending.kind, ending.winners, ending.tile)


def _announced(state: State, kind: HappeningKind, seats: tuple[int, ...], tile: Tile | None) -> State:
    return replace(state, prompt=state.prompt + 1, latest=Happening(state.prompt + 1, kind, seats, tile))


def _with(state: State, seat: int, place: SeatState) -> tuple[SeatState, ...]:
    return (*state.seats[:seat], place, *state.seats[seat + 1 :])


_STEPS: dict[type[Event], Callable[[State, Any], State]] = {
    Sit: _sit,
    Deal: _deal,
    Bid: _bid,
    Shuffled: _shuffled,
    Dealt: _dealt,
    Drew: _drew,
    Give: _answer,
    Exchanged: _exchanged,
    Void: _answer,
    Voided: _voided,
    Discard: _discard,
    Kong: _kong,
    Pong: _answer,
    Win: _answer,
    Pass: _answer,
    Melded: _melded,
    Won: _won,
    Exhausted: lambda state, _: _ended(state, Ending("exhausted")),
    Flipped: lambda state, flipped: replace(state, flip=flipped.tile, wall=state.wall[1:]),
    Settled: lambda state, settled: replace(state, settled=settled),
}
"""`Resolve`, `Received` and `Paid` change nothing: the events beside them do."""
