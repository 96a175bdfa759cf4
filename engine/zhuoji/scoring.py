"""Who pays whom at the end of a hand, and why. It follows docs/mahjong.md line by line."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.zhuoji import chickens
from engine.zhuoji.hands import waits, winning_hand
from engine.zhuoji.items import Item
from engine.zhuoji.points import LAST_HAND_TIMES, REPEAT_POINTS, VOID_TILE_POINTS, plus_three, points_of
from engine.zhuoji.position import Holding, Position
from engine.zhuoji.rules import Bonus, EndKind, HandName, Rules
from engine.zhuoji.tiles import Tile, count, kinds, unpack
from engine.zhuoji.view import Part, Payment

_WIN_BONUSES: dict[EndKind, tuple[Bonus, ...]] = {
    "self_draw": ("self_draw",),
    "kong_bloom": ("self_draw", "kong_bloom"),
    "discard": (),
    "hot_cannon": ("hot_cannon",),
    "robbed_kong": ("robbed_kong",),
}
_BURNING: tuple[EndKind, ...] = ("hot_cannon", "robbed_kong")


class Standing(Struct, frozen=True):
    waits: dict[Tile, HandName]
    won: HandName | None
    burned: bool
    collector: bool

    @property
    def ready(self) -> bool:
        return bool(self.waits)


def standings(position: Position) -> list[Standing]:
    rules, ending, result = position.rules, position.ending, []
    has_collectors = bool(ending.winners) or rules.collect_without_win
    for seat, holding in enumerate(position.seats):
        ready_on = {} if holding.void_tiles else waits(holding.hand, holding.melds, rules)
        won = None
        if ending.tile and seat in ending.winners:
            won = winning_hand(holding.hand, ending.tile, holding.melds, rules)
        burned = seat == ending.giver and ending.kind in _BURNING
        result.append(Standing(ready_on, won, burned, has_collectors and bool(ready_on) and not burned))
    return result


def payments(position: Position, seats: Sequence[Standing]) -> list[Payment]:
    if position.ending.winners:
        wins = list(_wins(position, seats))
        result = [*wins, *_streak(position, wins), *_bids(position, wins)]
    else:
        result = list(_no_winner(position.rules, seats))
    result += _chickens_and_beans(position, seats)
    return list(map(_doubled, result)) if position.rules.last_hand else result


def _chickens_and_beans(position: Position, seats: Sequence[Standing]) -> Iterator[Payment]:
    flip = chickens.flip_of(position.flip, position.rules) if position.flip else None
    chickens_count = not (flip and flip.wind)
    collectors = [seat for seat, standing in enumerate(seats) if standing.collector]
    not_ready = [seat for seat, standing in enumerate(seats) if not standing.ready]
    for seat in collectors:
        if chickens_count:
            yield from chickens.collected(position, seat, flip)
        for payers, bean in _beans(position, seat):
            yield from bean.paid(payers, [seat])
    for seat in not_ready:
        if chickens_count:
            yield from chickens.forfeited(position, seat, flip, collectors)
        if position.rules.kong_forfeits:
            yield from _forfeited_beans(position, seat, collectors)
        if position.ending.winners:
            yield from _void_tiles(position, seat, collectors)


def _no_winner(rules: Rules, seats: Sequence[Standing]) -> Iterator[Payment]:
    points = points_of(rules).hands
    not_ready = [seat for seat, standing in enumerate(seats) if not standing.ready]
    for seat, standing in enumerate(seats):
        if standing.ready:
            tile, hand = max(standing.waits.items(), key=lambda wait: points[wait[1]])
            yield from Item("ready", tile, points[hand], hand=hand).paid(not_ready, [seat])


def _wins(position: Position, seats: Sequence[Standing]) -> Iterator[Payment]:
    rules, ending = position.rules, position.ending
    giver_declared = ending.giver is not None and position.seats[ending.giver].declared
    for winner in ending.winners:
        hand, holding = seats[winner].won, position.seats[winner]
        assert hand and ending.tile, "a winner has a winning hand"
        earned = _earned(holding, ending.kind, is_dealer=winner == position.dealer)
        bonuses = _bonuses(rules, hand, [*earned, "declared_discarder"] if giver_declared else earned)
        others = position.others(winner)
        shares = len(others) if ending.kind == "robbed_kong" else 1
        win = Item("win", ending.tile, points_of(rules).hands[hand], shares, hand=hand, bonuses=bonuses)
        yield from win.paid(others if ending.giver is None else [ending.giver], [winner])


def _earned(winner: Holding, kind: EndKind, *, is_dealer: bool) -> list[Bonus]:
    earned: list[Bonus] = ["declared"] if winner.declared else []
    if winner.blessed:
        earned.append("heavenly" if is_dealer else "earthly")
    return [*earned, *_WIN_BONUSES[kind]]


def _bonuses(rules: Rules, hand: HandName, earned: Sequence[Bonus]) -> tuple[Part, ...]:
    parts = [Part("plus_three", plus_three(hand, rules))]
    parts += (Part(bonus, points_of(rules).bonuses[bonus]) for bonus in earned)
    return tuple(part for part in parts if part.points)


def win_points(
    rules: Rules, hand: HandName, kind: Literal["self_draw", "discard"], winner: Holding, *, is_dealer: bool
) -> int:
    """What a payer pays for this win, before what is `added_by` it, and before any declaration of its own."""
    bonuses = _bonuses(rules, hand, _earned(winner, kind, is_dealer=is_dealer))
    points = points_of(rules).hands[hand] + sum(bonus.points for bonus in bonuses)
    return points * (LAST_HAND_TIMES if rules.last_hand else 1) + added_by(rules, winner, is_dealer=is_dealer)


def added_by(rules: Rules, seat: Holding, *, is_dealer: bool) -> int:
    """What a seat's bid and its streak as the dealer add to a win that it pays or is paid."""
    repeats = rules.repeats if rules.dealer_streak and is_dealer else 0
    return ((seat.bid or 0) + REPEAT_POINTS * repeats) * (LAST_HAND_TIMES if rules.last_hand else 1)


def _beans(position: Position, seat: int) -> Iterator[tuple[list[int], Item]]:
    """Each of the seat's kongs that scores, with the seats that pay for it."""
    points = points_of(position.rules).kongs
    for meld in position.seats[seat].melds:
        if meld.kind in ("concealed_kong", "added_kong"):
            yield position.others(seat), Item(meld.kind, meld.tile, points[meld.kind])
        elif meld.kind == "exposed_kong" and meld.giver is not None:
            yield [meld.giver], Item(meld.kind, meld.tile, points[meld.kind])


# House rules, as in docs/mahjong-house-rules.md


def _streak(position: Position, wins: Sequence[Payment]) -> Iterator[Payment]:
    """连庄: the dealer's repeats follow each win payment that it makes or receives."""
    for win in wins:
        if position.rules.dealer_streak and position.dealer in (win.payer, win.payee):
            repeats = Item("dealer_streak", win.tile, REPEAT_POINTS, position.rules.repeats)
            yield from repeats.paid([win.payer], [win.payee])


def _bids(position: Position, wins: Sequence[Payment]) -> Iterator[Payment]:
    """估卖: the payer's and the winner's bids follow each win payment, once even for a robbed seat."""
    for win in wins:
        both = sum(position.seats[seat].bid or 0 for seat in (win.payer, win.payee))
        yield from Item("bid", win.tile, both).paid([win.payer], [win.payee])


def _doubled(payment: Payment) -> Payment:
    """最后一局翻倍"""
    return replace(payment, points=payment.points * LAST_HAND_TIMES, times=LAST_HAND_TIMES)


def _forfeited_beans(position: Position, seat: int, collectors: list[int]) -> Iterator[Payment]:
    for payers, bean in _beans(position, seat):
        payees = [payer for payer in payers if payer in collectors]
        yield from Item("forfeit_kong", bean.tile, bean.each).paid([seat], payees)


def _void_tiles(position: Position, seat: int, collectors: list[int]) -> Iterator[Payment]:
    left = position.seats[seat].void_tiles
    for tile in unpack(kinds(left)):
        yield from Item("void_tile", tile, VOID_TILE_POINTS, count(left, tile)).paid([seat], collectors)
