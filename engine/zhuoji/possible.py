"""Refuses an end position that no rule allows. It doesn't ask whether play could have led there."""

from collections import Counter

from engine.zhuoji.hands import has_kong, waiting_on, winning_hand
from engine.zhuoji.position import FirstChicken, Holding, Position, lacks_pass
from engine.zhuoji.rules import HAND_SIZE, WinKind
from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, COPIES, Tile, notation, size, unpack

FIRST_CHICKEN_FIELDS: dict[Tile, str] = {CHICKEN: "first_chicken", BLACK_CHICKEN: "first_black_chicken"}


class Impossible(ValueError):
    """A position breaks the rules. The message names the cause."""


def check(position: Position) -> None:
    if len(position.seats) != position.rules.seats:
        raise Impossible(
            f"there are {len(position.seats)} seats, not {position.rules.seats}; see `rules.form`"
        )
    _check_seats(position)
    _check_copies(position)
    for seat, holding in enumerate(position.seats):
        _check_holding(seat, holding)
        _check_void(position, seat, holding)
        _check_blessing(position, seat, holding)
        _check_bid(position, seat, holding)
    ending = position.ending
    if ending.kind == "exhausted":
        if ending.winners or ending.tile or ending.giver is not None:
            raise Impossible("an exhausted hand has no `winners`, `tile` or `from`")
        if position.flip:
            raise Impossible("an exhausted hand has no flip, as its wall is empty")
    elif not ending.winners or not ending.tile:
        raise Impossible(f"a win by {ending.kind} needs `winners` and `tile`")
    else:
        _check_giver(position, ending.kind, ending.tile)
        for winner in ending.winners:
            _check_winner(position, winner, ending.kind, ending.tile)
    for chicken, first in position.first_chickens.items():
        _check_first_chicken(position, chicken, first)


def _check_seats(position: Position) -> None:
    named = [position.dealer, position.ending.giver, *position.ending.winners]
    named += (meld.giver for holding in position.seats for meld in holding.melds)
    named += (seat for first in position.first_chickens.values() for seat in (first.by, first.claimed_by))
    for seat in named:
        if seat is not None and seat >= len(position.seats):
            raise Impossible(f"there is no seat {seat}: the seats are 0 to {len(position.seats) - 1}")


def _check_copies(position: Position) -> None:
    copies = Counter(tile for tile in (position.ending.tile, position.flip) if tile)
    for holding in position.seats:
        copies.update((*unpack(holding.hand), *holding.river))
        copies.update(meld.tile for meld in holding.melds for _ in range(meld.size))
    for tile, found in copies.items():
        if tile not in position.rules.kinds:
            raise Impossible(f"there is no {tile} in the form `{position.rules.form}`, which has two suits")
        if found > COPIES:
            raise Impossible(f"there are {found} of {tile}, but a tile has no fifth copy")


def _check_holding(seat: int, holding: Holding) -> None:
    held, melds = size(holding.hand), len(holding.melds)
    if held != HAND_SIZE - 3 * melds:
        raise Impossible(
            f"seat {seat} has the wrong hand size: {held} tiles and {melds} melds, "
            f"where a hand is {HAND_SIZE} less 3 for each meld, without the winning tile"
        )
    for meld in holding.melds:
        if meld.kind == "concealed_kong" and meld.giver is not None:
            raise Impossible(f"seat {seat}'s concealed kong of {meld.tile} can't be `from` a seat")
        if meld.giver == seat:
            raise Impossible(f"seat {seat}'s {meld.kind} of {meld.tile} can't be `from` itself")
        if meld.kind == "exposed_kong" and meld.giver is None:
            raise Impossible(f"seat {seat}'s exposed kong of {meld.tile} needs `from`: that seat pays for it")
    if holding.declared and melds:
        raise Impossible(f"seat {seat} declared, so it can't have a meld")
    if holding.declared and (holding.void_tiles or not waiting_on(holding.hand, ())):
        raise Impossible(f"seat {seat} declared, but is not ready")


def _check_void(position: Position, seat: int, holding: Holding) -> None:
    if position.rules.void_suit and not holding.void:
        raise Impossible(f"seat {seat} needs `void`: the suit that it named")
    if holding.void and not position.rules.void_suit:
        raise Impossible(f"seat {seat} has a `void`, but the form `{position.rules.form}` has no void suit")
    if any(meld.tile[1] == holding.void for meld in holding.melds):
        raise Impossible(f"seat {seat} has a meld in its void suit")
    if holding.void_tiles and seat in position.ending.winners:
        raise Impossible(f"seat {seat} can't win while it holds its void suit")


def _check_blessing(position: Position, seat: int, holding: Holding) -> None:
    if not holding.blessed:
        return
    if not position.rules.blessings:
        raise Impossible(f"seat {seat}'s `first_turn` needs the rule `blessings`")
    if holding.melds or holding.river or holding.declared or seat == position.ending.giver:
        raise Impossible(f"seat {seat} has discarded or melded, so it is past its `first_turn`")
    if seat == position.dealer and (position.ending.kind, position.ending.winners) != ("self_draw", (seat,)):
        raise Impossible("a hand that ends in the dealer's `first_turn` is the dealer's self-draw")


def _check_bid(position: Position, seat: int, holding: Holding) -> None:
    rules = position.rules
    if rules.fixed_bid and holding.bid != rules.fixed_bid:
        raise Impossible(f"seat {seat}'s `bid` is {holding.bid}, but `fixed_bid` is {rules.fixed_bid}")
    if holding.bid and not (rules.bidding or rules.fixed_bid):
        raise Impossible(f"seat {seat}'s `bid` needs the rule `bidding`")


def _check_giver(position: Position, kind: WinKind, tile: Tile) -> None:
    winners, giver = position.ending.winners, position.ending.giver
    if len(set(winners)) < len(winners):
        raise Impossible("`winners` names a seat twice")
    if kind in ("self_draw", "kong_bloom"):
        if len(winners) > 1 or giver is not None:
            raise Impossible(f"a win by {kind} has one winner and no `from`")
        if kind == "kong_bloom" and not has_kong(position.seats[winners[0]].melds):
            raise Impossible(f"seat {winners[0]} has no kong, so it can't win by kong bloom")
        return
    if giver is None or giver in winners:
        raise Impossible(f"a win by {kind} needs `from`: the seat that gave the tile, which is no winner")
    melds = position.seats[giver].melds
    if kind == "hot_cannon" and not has_kong(melds):
        raise Impossible(f"seat {giver} has no kong, so its discard is no hot cannon")
    if kind == "robbed_kong" and not any(meld.kind == "pong" and meld.tile == tile for meld in melds):
        raise Impossible(f"seat {giver} has no pong of {tile}, so it can't be robbed of that kong")


def _check_winner(position: Position, winner: int, kind: WinKind, tile: Tile) -> None:
    holding, giver = position.seats[winner], position.ending.giver
    name = winning_hand(holding.hand, tile, holding.melds, position.rules)
    if not name:
        raise Impossible(f"seat {winner} has no winning hand: {notation(unpack(holding.hand))} with {tile}")
    if giver is not None and lacks_pass(name, kind, holding, position.seats[giver]):
        raise Impossible(f"seat {winner} has no pass: a plain hand needs a kong to win on a discard")


def _check_first_chicken(position: Position, chicken: Tile, first: FirstChicken) -> None:
    field = FIRST_CHICKEN_FIELDS[chicken]
    if chicken not in position.rules.fixed_chickens:
        raise Impossible(f"`{field}` needs the rule `black_chicken`")
    if first.claimed_by is None:
        if chicken not in position.seats[first.by].river:
            raise Impossible(f"`{field}` is unclaimed, but seat {first.by}'s river has no {chicken}")
        return
    melds = position.seats[first.claimed_by].melds
    claimed = [meld for meld in melds if meld.tile == chicken and meld.kind != "concealed_kong"]
    if first.by == first.claimed_by or not any(meld.giver in (first.by, None) for meld in claimed):
        raise Impossible(
            f"`{field}` is claimed, but seat {first.claimed_by} has no meld of {chicken} from seat {first.by}"
        )
