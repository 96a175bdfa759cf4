"""Mahjong's events in words."""

from collections.abc import Sequence

from engine.events import Event
from engine.zhuoji import events as e
from engine.zhuoji.rules import Reason, WinKind
from engine.zhuoji.tiles import Suit

WINS: dict[WinKind, str] = {
    "self_draw": "by self-draw",
    "kong_bloom": "by kong bloom",
    "discard": "on {giver}'s discard",
    "hot_cannon": "on {giver}'s hot cannon",
    "robbed_kong": "by robbing {giver}'s kong",
}
REASONS: dict[Reason, str] = {
    "win": "the win",
    "ready": "being ready",
    "chicken": "chickens",
    "hero_chicken": "the hero chicken",
    "flipped_chicken": "flipped chickens",
    "responsibility_chicken": "the responsibility chicken",
    "concealed_kong": "a concealed kong",
    "added_kong": "an added kong",
    "exposed_kong": "an exposed kong",
    "forfeit_chicken": "forfeited chickens",
    "forfeit_hero": "the forfeited hero chicken",
    "forfeit_responsibility": "the forfeited responsibility chicken",
    "black_chicken": "black chickens",
    "black_hero": "the black hero chicken",
    "black_responsibility": "the black responsibility chicken",
    "forfeit_black_chicken": "forfeited black chickens",
    "forfeit_black_hero": "the forfeited black hero chicken",
    "forfeit_black_responsibility": "the forfeited black responsibility chicken",
    "weekday_chicken": "weekday chickens",
    "forfeit_kong": "a forfeited kong",
    "dealer_streak": "the dealer's streak",
    "void_tile": "void tiles still held",
    "bid": "the two seats' bids",
    "standing_chicken": "standing chickens",
    "black_standing": "standing black chickens",
    "silver_chicken": "silver chickens",
}
_SUITS: dict[Suit, str] = {"m": "characters", "p": "dots", "s": "bamboo"}


def tell(event: Event, names: Sequence[str]) -> str:
    if isinstance(event, e.SeatMove):
        return f"{names[event.seat]} {_move(event)}"
    match event:
        case e.Deal():
            return "Entropy closes"
        case e.Shuffled(dealer, wall):
            return f"{names[dealer]} deals; the wall is {' '.join(wall)}"
        case e.Dealt(seat, tiles):
            return f"{names[seat]} is dealt {tiles}"
        case e.Drew(seat, tile, replacement):
            return f"{names[seat]} draws {tile}{' as a replacement' if replacement else ''}"
        case e.Exchanged(direction):
            return f"The tiles are passed {'across' if direction == 'across' else f'to the {direction}'}"
        case e.Received(seat, received):
            return f"{names[seat]} receives {' '.join(received)}"
        case e.Voided(suits):
            voids = ", ".join(f"{name} {_SUITS[suit]}" for name, suit in zip(names, suits, strict=True))
            return f"The void suits are shown: {voids}"
        case e.Resolve():
            return "Claims close"
        case e.Melded(seat, kind, tile):
            return f"{names[seat]} melds {tile}: {kind.replace('_', ' ')}"
        case e.Won(kind, winners, tile, giver):
            who = " and ".join(names[seat] for seat in winners)
            how = WINS[kind].format(giver="" if giver is None else names[giver])
            return f"{who} {'wins' if len(winners) == 1 else 'win'} with {tile} {how}"
        case e.Exhausted():
            return "The wall is empty, and nobody has won"
        case e.Flipped(tile):
            return f"The flip is {tile}"
        case e.Paid(payer, payee, points, reason):
            return f"{names[payer]} pays {names[payee]} {points} for {REASONS[reason]}"
        case e.Settled(points_by_seat, _, next_dealer):
            totals = ", ".join(f"{name} {own:+}" for name, own in zip(names, points_by_seat, strict=True))
            return f"Points: {totals}; {names[next_dealer]} deals next"
    raise TypeError(f"not a mahjong event: {event!r}")


def _move(move: e.SeatMove) -> str:
    match move:
        case e.Discard(_, tile, declare):
            return f"discards {tile}{' and declares' if declare else ''}"
        case e.Void(_, suit):
            return f"names {_SUITS[suit]} as void"
        case e.Bid(_, points):
            return f"bids {points}"
        case e.Give(_, tiles):
            return f"gives {' '.join(tiles)}"
        case e.Pass():
            return "passes"
        case _:
            return f"calls {type(move).__name__.lower()} on {move.tile}"
