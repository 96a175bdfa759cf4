"""Who pays whom at the end of a hand, and why. It follows docs/mahjong.md line by line."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.zhuoji.hands import melded, waits, winning_hand
from engine.zhuoji.position import FirstChicken, Position
from engine.zhuoji.rules import (
    ADDED_KONG_POINTS,
    BONUS_POINTS,
    CHICKEN_POINTS,
    CONCEALED_KONG_POINTS,
    EXPOSED_KONG_POINTS,
    FLIPPED_POINTS,
    GOLDEN_TIMES,
    HAND_POINTS,
    HERO_POINTS,
    RESPONSIBILITY_POINTS,
    Bonus,
    EndKind,
    HandName,
    Reason,
)
from engine.zhuoji.tiles import CHICKEN, ONE, Counts, Tile, count, one_higher, pack
from engine.zhuoji.view import Flip, Part, Payment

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


class Item(Struct, frozen=True):
    """Something worth points, before it is known who pays whom."""

    reason: Reason
    tile: Tile
    each: int
    count: int = 1
    golden: bool = False
    hand: HandName | None = None
    bonuses: tuple[Part, ...] = ()

    def paid(self, payers: Sequence[int], payees: Sequence[int]) -> list[Payment]:
        points = (self.each + sum(bonus.points for bonus in self.bonuses)) * self.count
        detail = (self.reason, self.tile, self.each, self.count, self.golden, self.hand, self.bonuses)
        return [Payment(payer, payee, points, *detail) for payee in payees for payer in payers if points]


def flip_of(tile: Tile) -> Flip:
    chicken = one_higher(tile)
    return Flip(tile, (chicken,), golden=chicken == CHICKEN)


def standings(position: Position) -> list[Standing]:
    ending, result = position.ending, []
    for seat, holding in enumerate(position.seats):
        ready_on = waits(holding.hand, holding.melds)
        won = None
        if ending.tile and seat in ending.winners:
            won = winning_hand(holding.hand + ONE[ending.tile], holding.melds)
        burned = seat == ending.giver and ending.kind in _BURNING
        result.append(Standing(ready_on, won, burned, bool(ending.winners and ready_on and not burned)))
    return result


def payments(position: Position, seats: Sequence[Standing]) -> list[Payment]:
    if not position.ending.winners:
        return list(_no_winner(seats))
    flip = flip_of(position.flip) if position.flip else None
    collectors = [seat for seat, standing in enumerate(seats) if standing.collector]
    result = list(_wins(position, seats))
    for seat in collectors:
        result += _chickens(position, seat, flip)
        result += _beans(position, seat)
    for seat, standing in enumerate(seats):
        if not standing.ready:
            result += _forfeits(position, seat, flip, collectors)
    return result


def _no_winner(seats: Sequence[Standing]) -> Iterator[Payment]:
    not_ready = [seat for seat, standing in enumerate(seats) if not standing.ready]
    for seat, standing in enumerate(seats):
        if standing.ready:
            tile, hand = max(standing.waits.items(), key=lambda wait: HAND_POINTS[wait[1]])
            yield from Item("ready", tile, HAND_POINTS[hand], hand=hand).paid(not_ready, [seat])


def _wins(position: Position, seats: Sequence[Standing]) -> Iterator[Payment]:
    ending = position.ending
    for winner in ending.winners:
        hand = seats[winner].won
        assert hand and ending.tile, "a winner has a winning hand"
        bonuses: list[Bonus] = ["declared"] if position.seats[winner].declared else []
        bonuses += _WIN_BONUSES[ending.kind]
        if ending.giver is not None and position.seats[ending.giver].declared:
            bonuses.append("declared_discarder")
        parts = tuple(Part(bonus, BONUS_POINTS[bonus]) for bonus in bonuses)
        others = _others(position, winner)
        shares = len(others) if ending.kind == "robbed_kong" else 1
        win = Item("win", ending.tile, HAND_POINTS[hand], shares, hand=hand, bonuses=parts)
        yield from win.paid(others if ending.giver is None else [ending.giver], [winner])


def _chickens(position: Position, seat: int, flip: Flip | None) -> Iterator[Payment]:
    holding, ending, first = position.seats[seat], position.ending, position.first_chicken
    tiles = holding.hand + melded(holding.melds) + pack(holding.river)
    if ending.tile and seat in ending.winners:
        tiles += ONE[ending.tile]
    items = _fixed_chickens(tiles, first == FirstChicken(seat), flip, "chicken", "hero_chicken")
    for chicken in flip.chickens if flip else ():
        if chicken != CHICKEN:
            items.append(Item("flipped_chicken", chicken, FLIPPED_POINTS, count(tiles, chicken)))
    for item in items:
        yield from item.paid(_others(position, seat), [seat])
    if first and first.claimed_by == seat:
        yield from Item("responsibility_chicken", CHICKEN, RESPONSIBILITY_POINTS).paid([first.by], [seat])


def _beans(position: Position, seat: int) -> Iterator[Payment]:
    others = _others(position, seat)
    for meld in position.seats[seat].melds:
        if meld.kind == "concealed_kong":
            yield from Item(meld.kind, meld.tile, CONCEALED_KONG_POINTS).paid(others, [seat])
        elif meld.kind == "added_kong":
            yield from Item(meld.kind, meld.tile, ADDED_KONG_POINTS).paid(others, [seat])
        elif meld.kind == "exposed_kong" and meld.giver is not None:
            yield from Item(meld.kind, meld.tile, EXPOSED_KONG_POINTS).paid([meld.giver], [seat])


def _forfeits(position: Position, seat: int, flip: Flip | None, collectors: list[int]) -> Iterator[Payment]:
    holding, first = position.seats[seat], position.first_chicken
    shown = melded(holding.melds) + pack(holding.river)
    for item in _fixed_chickens(shown, first == FirstChicken(seat), flip, "forfeit_chicken", "forfeit_hero"):
        yield from item.paid([seat], collectors)
    if first and first.claimed_by == seat and first.by in collectors:
        yield from Item("forfeit_responsibility", CHICKEN, RESPONSIBILITY_POINTS).paid([seat], [first.by])


def _fixed_chickens(
    tiles: Counts, hero: bool, flip: Flip | None, plain: Reason, heroic: Reason
) -> list[Item]:
    """The `1s` among some tiles. The hero is one of them, and scores instead of an ordinary one."""
    golden = flip is not None and flip.golden
    times, heroes = GOLDEN_TIMES if golden else 1, int(hero)
    return [
        Item(heroic, CHICKEN, HERO_POINTS * times, heroes, golden),
        Item(plain, CHICKEN, CHICKEN_POINTS * times, count(tiles, CHICKEN) - heroes, golden),
    ]


def _others(position: Position, seat: int) -> list[int]:
    return position.rules.turn_order(seat)[1:]
