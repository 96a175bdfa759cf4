"""Which moves a round allows, and what follows from them."""

from engine.chinchiro.events import Bank, Banked, Bet, Close, Paid, Roll, Scored, Throw, Withdraw
from engine.chinchiro.hands import HandName, bets_won, hand_of
from engine.chinchiro.rules import MAX_BETS_PER_SEAT, MAX_PLAYERS, MAX_SEATS, THROWS_PER_TURN, Rules
from engine.chinchiro.state import Round, SeatState
from engine.events import CLOCK, HOUSE, Event, Move, Sit
from engine.game import Draws
from engine.refusal import Refusal


def decide(round_: Round, move: Move, draws: Draws) -> list[Event]:
    _check(round_, move)
    match move:
        case Close():
            throws, dealer = _turn(None, round_.rules, draws)
            turns = _turns_due(round_, dealer, None, draws)
            return [*throws, Scored(None, dealer), *turns, *_bank_settled(round_, turns)]
        case Roll(seat) if round_.dealer.hand:
            turns = _turns_due(round_, round_.dealer.hand, seat, draws)
            return [*turns, *_bank_settled(round_, turns)]
    return []


def _check(round_: Round, move: Move) -> None:
    clock_may = isinstance(move, Close) or (isinstance(move, Roll) and not round_.betting)
    if (move.by == CLOCK and not clock_may) or (move.by == HOUSE and not isinstance(move, Sit)):
        raise Refusal("wrong_actor")
    if not round_.betting and not isinstance(move, Roll):
        raise Refusal("betting_closed")
    match move:
        case Sit() if len(round_.seats) >= MAX_SEATS:
            raise Refusal("table_full", most=MAX_PLAYERS)
        case Bet(seat) if seat == round_.banker:
            raise Refusal("banker_cannot_bet")
        case Bet(seat, chips):
            _check_bet(round_, _place(round_, seat), chips)
        case Bank(seat, chips):
            _check_bank(round_, _place(round_, seat), chips)
        case Withdraw(seat) if seat == round_.banker:
            pass
        case Close() if not round_.waiting:
            raise Refusal("no_bets")
        case Withdraw(seat) | Roll(seat) if not _place(round_, seat).bet:
            raise Refusal("no_bet")
        case Roll(seat) if round_.seats[seat].rolled:
            raise Refusal("already_rolled")


def _place(round_: Round, seat: int) -> SeatState:
    if seat >= len(round_.seats):
        raise Refusal("not_seated")
    return round_.seats[seat]


def _check_bet(round_: Round, place: SeatState, chips: int) -> None:
    if chips < round_.rules.min_bet:
        raise Refusal("bet_too_small", least=round_.rules.min_bet)
    if chips > round_.rules.max_bet:
        raise Refusal("bet_too_large", most=round_.rules.max_bet)
    if place.bets_placed >= MAX_BETS_PER_SEAT:
        raise Refusal("bet_changed_too_often", most=MAX_BETS_PER_SEAT)
    if not place.bet and len(round_.waiting) >= MAX_PLAYERS:
        raise Refusal("table_full", most=MAX_PLAYERS)
    if round_.bank:
        most = place.bet + (round_.bank.chips - round_.exposure) // round_.rules.worst_loss
        if most < round_.rules.min_bet:
            raise Refusal("bank_full")
        if chips > most:
            raise Refusal("bank_covers", most=most)


def _check_bank(round_: Round, place: SeatState, chips: int) -> None:
    rules = round_.rules
    if not rules.traditional:
        raise Refusal("house_banks")
    if round_.bank:
        raise Refusal("bank_taken")
    if place.bet:
        raise Refusal("banker_cannot_bet")
    if place.bets_placed >= MAX_BETS_PER_SEAT:
        raise Refusal("bet_changed_too_often", most=MAX_BETS_PER_SEAT)
    if chips < (needed := max(round_.exposure, rules.min_bet * rules.worst_loss)):
        raise Refusal("bank_too_small", needed=needed)


def _turns_due(round_: Round, dealer: HandName, rolling: int | None, draws: Draws) -> list[Event]:
    """Plays and pays each turn in seat order, up to the first seat that has yet to roll."""
    rules = round_.rules
    if dealer in rules.at_once:
        return [Paid(seat, round_.seats[seat].bet * rules.at_once[dealer]) for seat in round_.waiting]
    events: list[Event] = []
    for seat in round_.waiting:
        place = round_.seats[seat]
        if not place.rolled and seat != rolling:
            break
        throws, hand = _turn(seat, rules, draws)
        won = bets_won(hand, dealer, rules.hifumi_multiplies)
        events += [*throws, Scored(seat, hand), Paid(seat, place.bet * won)]
    return events


def _bank_settled(round_: Round, turns: list[Event]) -> list[Event]:
    """A banking seat's result, once these turns have paid the last bet."""
    paid = [event.chips for event in turns if isinstance(event, Paid)]
    if round_.bank is None or len(paid) < len(round_.waiting):
        return []
    chips = round_.takings - sum(paid)
    return [Banked(round_.bank.seat, chips, moves_on=chips < 0)]


def _turn(seat: int | None, rules: Rules, draws: Draws) -> tuple[list[Throw], HandName]:
    stream = draws("dice/dealer" if seat is None else f"dice/{seat}")
    throws = []
    for _ in range(THROWS_PER_TURN):
        spilled = stream.below(100) < rules.spill_percent
        dice = (stream.below(6) + 1, stream.below(6) + 1, stream.below(6) + 1)
        throws.append(Throw(seat, dice, spilled))
        if spilled:
            break
        if hand := hand_of(dice):
            return throws, hand
    return throws, "no_hand"
