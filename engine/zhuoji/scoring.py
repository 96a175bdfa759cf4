"""Who pays whom at the end of a hand, and why. It follows docs/mahjong.md line by line."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.zhuoji import chickens
from engine.zhuoji.hands import waits, winning_hand
from engine.zhuoji.items import Item
from engine.zhuoji.position import Position
from engine.zhuoji.rules import (
    ADDED_KONG_POINTS,
    BONUS_POINTS,
    CONCEALED_KONG_POINTS,
    EXPOSED_KONG_POINTS,
    REPEAT_POINTS,
    VOID_TILE_POINTS,
    Bonus,
    EndKind,
    HandName,
    Rules,
)
from engine.zhuoji.tiles import ONE, Tile, count, kinds, unpack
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
    for seat, holding in enumerate(position.seats):
        ready_on = {} if holding.void_tiles else waits(holding.hand, holding.melds, rules)
        won = None
        if ending.tile and seat in ending.winners:
            won = winning_hand(holding.hand + ONE[ending.tile], holding.melds, rules)
        burned = seat == ending.giver and ending.kind in _BURNING
        result.append(Standing(ready_on, won, burned, bool(ending.winners and ready_on and not burned)))
    return result


def payments(position: Position, seats: Sequence[Standing]) -> list[Payment]:
    if not position.ending.winners:
        return list(_no_winner(position.rules, seats))
    flip = chickens.flip_of(position.flip, position.rules) if position.flip else None
    chickens_count = not (flip and flip.wind)
    collectors = [seat for seat, standing in enumerate(seats) if standing.collector]
    not_ready = [seat for seat, standing in enumerate(seats) if not standing.ready]
    result = list(_wins(position, seats))
    if position.rules.dealer_streak:
        result += _streak(position, result)
    for seat in collectors:
        if chickens_count:
            result += chickens.collected(position, seat, flip)
        for payers, bean in _beans(position, seat):
            result += bean.paid(payers, [seat])
    for seat in not_ready:
        if chickens_count:
            result += chickens.forfeited(position, seat, flip, collectors)
        if position.rules.kong_forfeits:
            result += _forfeited_beans(position, seat, collectors)
        result += _void_tiles(position, seat, collectors)
    return result


def _no_winner(rules: Rules, seats: Sequence[Standing]) -> Iterator[Payment]:
    not_ready = [seat for seat, standing in enumerate(seats) if not standing.ready]
    for seat, standing in enumerate(seats):
        if standing.ready:
            tile, hand = max(standing.waits.items(), key=lambda wait: rules.hand_points[wait[1]])
            yield from Item("ready", tile, rules.hand_points[hand], hand=hand).paid(not_ready, [seat])


def _wins(position: Position, seats: Sequence[Standing]) -> Iterator[Payment]:
    ending = position.ending
    for winner in ending.winners:
        hand = seats[winner].won
        assert hand and ending.tile, "a winner has a winning hand"
        parts = tuple(Part(bonus, BONUS_POINTS[bonus]) for bonus in _bonuses(position, winner))
        others = position.others(winner)
        shares = len(others) if ending.kind == "robbed_kong" else 1
        win = Item("win", ending.tile, position.rules.hand_points[hand], shares, hand=hand, bonuses=parts)
        yield from win.paid(others if ending.giver is None else [ending.giver], [winner])


def _bonuses(position: Position, winner: int) -> Iterator[Bonus]:
    ending = position.ending
    if position.seats[winner].declared:
        yield "declared"
    if position.seats[winner].blessed:
        yield "heavenly" if winner == position.dealer else "earthly"
    yield from _WIN_BONUSES[ending.kind]
    if ending.giver is not None and position.seats[ending.giver].declared:
        yield "declared_discarder"


def _beans(position: Position, seat: int) -> Iterator[tuple[list[int], Item]]:
    """Each of the seat's kongs that scores, with the seats that pay for it."""
    for meld in position.seats[seat].melds:
        if meld.kind == "concealed_kong":
            yield position.others(seat), Item(meld.kind, meld.tile, CONCEALED_KONG_POINTS)
        elif meld.kind == "added_kong":
            yield position.others(seat), Item(meld.kind, meld.tile, ADDED_KONG_POINTS)
        elif meld.kind == "exposed_kong" and meld.giver is not None:
            yield [meld.giver], Item(meld.kind, meld.tile, EXPOSED_KONG_POINTS)


# House rules


def _streak(position: Position, wins: Sequence[Payment]) -> list[Payment]:
    result = []
    for win in wins:
        if position.dealer in (win.payer, win.payee):
            repeats = Item("dealer_streak", win.tile, REPEAT_POINTS, position.rules.repeats)
            result += repeats.paid([win.payer], [win.payee])
    return result


def _forfeited_beans(position: Position, seat: int, collectors: list[int]) -> Iterator[Payment]:
    for payers, bean in _beans(position, seat):
        payees = [payer for payer in payers if payer in collectors]
        yield from Item("forfeit_kong", bean.tile, bean.each).paid([seat], payees)


def _void_tiles(position: Position, seat: int, collectors: list[int]) -> Iterator[Payment]:
    left = position.seats[seat].void_tiles
    for tile in unpack(kinds(left)):
        yield from Item("void_tile", tile, VOID_TILE_POINTS, count(left, tile)).paid([seat], collectors)
