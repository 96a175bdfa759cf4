"""Which tiles are chickens, and what those among a seat's tiles are worth."""

from collections.abc import Iterator

from msgspec import Struct

from engine.zhuoji.hands import melded
from engine.zhuoji.items import Item
from engine.zhuoji.points import BLACK_TIMES, SILVER_TIMES, STANDING_TIMES, points_of
from engine.zhuoji.position import FirstChicken, Position
from engine.zhuoji.rules import Reason, Rules
from engine.zhuoji.tiles import (
    BLACK_CHICKEN,
    CHICKEN,
    ONE,
    SILVER_CHICKENS,
    WIND,
    Counts,
    Tile,
    count,
    higher,
    pack,
)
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
_STANDING: dict[Tile, Reason] = {CHICKEN: "standing_chicken", BLACK_CHICKEN: "black_standing"}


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
    held = holding.hand + (ONE[ending.tile] if ending.tile and seat in ending.winners else 0)
    in_melds, discarded = melded(holding.melds), pack(holding.river)
    if rules.standing_chicken:
        items = _fixed(position, seat, in_melds + discarded, flip, _COLLECTED) + _standing(rules, held, flip)
    else:
        items = _fixed(position, seat, held + in_melds + discarded, flip, _COLLECTED)
    items += _named(rules, held + in_melds + (0 if rules.inner_only else discarded), flip)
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
    points, items = points_of(position.rules), []
    for chicken in position.rules.fixed_chickens:
        times, golden = _times(position.rules, chicken, flip)
        heroes = int(position.first_chickens.get(chicken) == FirstChicken(seat))
        plain = count(tiles, chicken) - heroes
        items.append(Item(reasons[chicken].hero, chicken, points.hero * times, heroes, golden))
        items.append(Item(reasons[chicken].plain, chicken, points.chicken * times, plain, golden))
    return items


def _standing(rules: Rules, held: Counts, flip: Flip | None) -> list[Item]:
    """站鸡: the fixed chickens in a collector's hand count double. Those in its melds don't."""
    items = []
    for chicken in rules.fixed_chickens:
        times, golden = _times(rules, chicken, flip)
        each = points_of(rules).chicken * times * STANDING_TIMES
        items.append(Item(_STANDING[chicken], chicken, each, count(held, chicken), golden))
    return items


def _times(rules: Rules, chicken: Tile, flip: Flip | None) -> tuple[int, bool]:
    """How many times the value of a `1s` a fixed chicken is worth, and whether it is golden."""
    golden = flip is not None and chicken in flip.golden_chickens
    return _TIMES[chicken] * (points_of(rules).golden if golden else 1), golden


def _named(rules: Rules, tiles: Counts, flip: Flip | None) -> list[Item]:
    """The chickens that the flip and the weekday name. A fixed chicken that the flip names is only golden."""
    each, items = points_of(rules).flipped, []
    for chicken in flip.chickens if flip else ():
        if rules.silver_chicken and chicken in SILVER_CHICKENS:
            items.append(Item("silver_chicken", chicken, each * SILVER_TIMES, count(tiles, chicken)))
        elif chicken not in rules.fixed_chickens:
            items.append(Item("flipped_chicken", chicken, each, count(tiles, chicken)))
    for chicken in rules.weekday_chickens:
        items.append(Item("weekday_chicken", chicken, each, count(tiles, chicken)))
    return items


def _responsibilities(
    position: Position, seat: int, reasons: dict[Tile, _Reasons]
) -> Iterator[tuple[int, Item]]:
    """Each first chicken that the seat claimed, with its discarder."""
    for chicken, first in sorted(position.first_chickens.items()):
        if first.claimed_by == seat:
            points = points_of(position.rules).responsibility * _TIMES[chicken]
            yield first.by, Item(reasons[chicken].responsibility, chicken, points)
