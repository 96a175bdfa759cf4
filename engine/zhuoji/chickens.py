"""Which tiles are chickens, and what those among a seat's tiles are worth."""

from collections.abc import Iterator

from msgspec import Struct

from engine.zhuoji.hands import melded
from engine.zhuoji.items import Item
from engine.zhuoji.position import FirstChicken, Position
from engine.zhuoji.rules import (
    BLACK_TIMES,
    CHICKEN_POINTS,
    FLIPPED_POINTS,
    GOLDEN_TIMES,
    HERO_POINTS,
    RESPONSIBILITY_POINTS,
    WEEKDAY_POINTS,
    Reason,
    Rules,
)
from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, ONE, WIND, Counts, Tile, count, higher, pack
from engine.zhuoji.view import Flip, Payment


class _Reasons(Struct, frozen=True):
    plain: Reason
    hero: Reason
    responsibility: Reason


_TIMES: dict[Tile, int] = {CHICKEN: 1, BLACK_CHICKEN: BLACK_TIMES}
_COLLECTED: dict[Tile, _Reasons] = {
    CHICKEN: _Reasons("chicken", "hero_chicken", "responsibility_chicken"),
    BLACK_CHICKEN: _Reasons("black_chicken", "black_hero", "black_responsibility"),
}
_FORFEITED: dict[Tile, _Reasons] = {
    CHICKEN: _Reasons("forfeit_chicken", "forfeit_hero", "forfeit_responsibility"),
    BLACK_CHICKEN: _Reasons("forfeit_black_chicken", "forfeit_black_hero", "forfeit_black_responsibility"),
}


def flip_of(tile: Tile, rules: Rules) -> Flip:
    if rules.wind_chicken and tile == WIND:
        return Flip(tile, (), golden=False, wind=True)
    ranks_up = {-1: rules.up_and_down, 0: rules.own_chicken, 1: True}
    chickens = tuple(higher(tile, by) for by, counts in ranks_up.items() if counts)
    golden = tuple(chicken for chicken in chickens if chicken in rules.fixed_chickens)
    return Flip(tile, chickens, bool(golden), golden)


def collected(position: Position, seat: int, flip: Flip | None) -> Iterator[Payment]:
    """What a collector is paid."""
    rules, holding, ending = position.rules, position.seats[seat], position.ending
    inner = holding.hand + melded(holding.melds)
    if ending.tile and seat in ending.winners:
        inner += ONE[ending.tile]
    tiles = inner + pack(holding.river)
    items = _fixed(position, seat, tiles, flip, _COLLECTED)
    counted = inner if rules.inner_only else tiles
    for chicken in flip.chickens if flip else ():
        if chicken not in rules.fixed_chickens:
            items.append(Item("flipped_chicken", chicken, FLIPPED_POINTS, count(counted, chicken)))
    for chicken in rules.weekday_chickens:
        items.append(Item("weekday_chicken", chicken, WEEKDAY_POINTS, count(counted, chicken)))
    for item in items:
        yield from item.paid(position.others(seat), [seat])
    for discarder, item in _responsibilities(position, seat, _COLLECTED):
        yield from item.paid([discarder], [seat])


def forfeited(position: Position, seat: int, flip: Flip | None, collectors: list[int]) -> Iterator[Payment]:
    """包鸡: what a seat that is not ready pays for its own."""
    holding = position.seats[seat]
    for item in _fixed(position, seat, melded(holding.melds) + pack(holding.river), flip, _FORFEITED):
        yield from item.paid([seat], collectors)
    for discarder, item in _responsibilities(position, seat, _FORFEITED):
        if discarder in collectors:
            yield from item.paid([seat], [discarder])


def _fixed(
    position: Position, seat: int, tiles: Counts, flip: Flip | None, reasons: dict[Tile, _Reasons]
) -> list[Item]:
    """The fixed chickens among some tiles. A hero is one of them, and scores instead of an ordinary one."""
    items = []
    for chicken in position.rules.fixed_chickens:
        golden = flip is not None and chicken in flip.golden_chickens
        times = _TIMES[chicken] * (GOLDEN_TIMES if golden else 1)
        heroes = int(position.first_chickens.get(chicken) == FirstChicken(seat))
        plain = count(tiles, chicken) - heroes
        items.append(Item(reasons[chicken].hero, chicken, HERO_POINTS * times, heroes, golden))
        items.append(Item(reasons[chicken].plain, chicken, CHICKEN_POINTS * times, plain, golden))
    return items


def _responsibilities(
    position: Position, seat: int, reasons: dict[Tile, _Reasons]
) -> Iterator[tuple[int, Item]]:
    """Each first chicken that the seat claimed, with its discarder."""
    for chicken, first in sorted(position.first_chickens.items()):
        if first.claimed_by == seat:
            points = RESPONSIBILITY_POINTS * _TIMES[chicken]
            yield first.by, Item(reasons[chicken].responsibility, chicken, points)
