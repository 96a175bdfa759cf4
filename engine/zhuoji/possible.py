"""Refuses an end position that no rule allows. It doesn't ask whether play could have led there."""

from collections import Counter

from engine.zhuoji.hands import has_kong, waiting_on, winning_hand
from engine.zhuoji.position import Holding, Position, lacks_pass
from engine.zhuoji.rules import HAND_SIZE, WinKind
from engine.zhuoji.tiles import CHICKEN, COPIES, ONE, Tile, notation, size, unpack


class Impossible(ValueError):
    """Its message names the cause."""


def check(position: Position) -> None:
    if len(position.seats) != position.rules.seats:
        raise Impossible(f"there are {len(position.seats)} seats, not {position.rules.seats}")
    _check_copies(position)
    for seat, holding in enumerate(position.seats):
        _check_holding(seat, holding)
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
    _check_first_chicken(position)


def _check_copies(position: Position) -> None:
    copies = Counter(tile for tile in (position.ending.tile, position.flip) if tile)
    for holding in position.seats:
        copies.update((*unpack(holding.hand), *holding.river))
        copies.update(meld.tile for meld in holding.melds for _ in range(meld.size))
    for tile, found in copies.items():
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
    if holding.declared and not waiting_on(holding.hand, ()):
        raise Impossible(f"seat {seat} declared, but is not ready")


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
    name = winning_hand(holding.hand + ONE[tile], holding.melds)
    if not name:
        raise Impossible(f"seat {winner} has no winning hand: {notation(unpack(holding.hand))} with {tile}")
    if giver is not None and lacks_pass(name, kind, holding, position.seats[giver]):
        raise Impossible(f"seat {winner} has no pass: a plain hand needs a kong to win on a discard")


def _check_first_chicken(position: Position) -> None:
    first = position.first_chicken
    if first is None:
        return
    if first.claimed_by is None:
        if CHICKEN not in position.seats[first.by].river:
            raise Impossible(f"`first_chicken` is unclaimed, but seat {first.by}'s river has no {CHICKEN}")
        return
    melds = position.seats[first.claimed_by].melds
    claimed = [meld for meld in melds if meld.tile == CHICKEN and meld.kind != "concealed_kong"]
    if first.by == first.claimed_by or not any(meld.giver in (first.by, None) for meld in claimed):
        raise Impossible(
            f"`first_chicken` is claimed, but seat {first.claimed_by} has no meld of {CHICKEN} "
            f"from seat {first.by}"
        )
