"""End positions as people write them, in the JSON that docs/cli.md describes."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import Annotated, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct, field

from engine.zhuoji.hands import Meld
from engine.zhuoji.position import FirstChicken, Holding, Position
from engine.zhuoji.possible import Impossible, check
from engine.zhuoji.rules import HIGHEST_BID, EndKind, Form, MeldKind, Rules
from engine.zhuoji.spellings import read_shown, read_suit, read_tiles
from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, COPIES, Tile, pack
from engine.zhuoji.view import Ending

_Seat = Annotated[int, Meta(ge=0, le=3)]
_Tiles = Annotated[str, Meta(max_length=400)]
_TILE_FIELDS = ("hand", "river", "tile", "flip", "void")

T = TypeVar("T")


class _Strict(Struct, forbid_unknown_fields=True):
    """Refuses unknown fields, because a misspelt one would be scored as if it were empty."""


class _Meld(_Strict):
    kind: MeldKind
    tile: _Tiles
    giver: _Seat | None = field(name="from", default=None)


class _Holding(_Strict):
    hand: _Tiles
    melds: list[_Meld] = []
    river: _Tiles = ""
    declared: bool = False
    void: _Tiles = ""
    first_turn: bool = False
    bid: Annotated[int, Meta(ge=0, le=HIGHEST_BID)] | None = None


class _End(_Strict):
    kind: EndKind
    winners: list[_Seat] = []
    tile: _Tiles | None = None
    giver: _Seat | None = field(name="from", default=None)


class _FirstChicken(_Strict):
    by: _Seat
    claimed_by: _Seat | None = None


class _Position(_Strict):
    dealer: _Seat
    end: _End
    seats: list[_Holding]
    flip: _Tiles | None = None
    first_chicken: _FirstChicken | None = None
    first_black_chicken: _FirstChicken | None = None
    stake: Annotated[int, Meta(ge=1, le=1_000_000)] = Rules().stake
    rules: dict[str, object] = {}


def read_position(data: object) -> Position:
    """Reads a position from decoded JSON, or raises `Impossible` with the cause."""
    try:
        written = msgspec.convert(_tidied(data), _Position, strict=False)
    except msgspec.ValidationError as error:
        raise Impossible(_explained(str(error))) from None
    end, firsts = written.end, {CHICKEN: written.first_chicken, BLACK_CHICKEN: written.first_black_chicken}
    tile = _tile(end.tile, "end.tile") if end.tile else None
    rules = _rules(written)
    position = Position(
        rules=rules,
        dealer=written.dealer,
        ending=Ending(end.kind, tuple(end.winners), tile, end.giver),
        flip=_tile(written.flip, "flip") if written.flip else None,
        first_chickens={kind: FirstChicken(at.by, at.claimed_by) for kind, at in firsts.items() if at},
        seats=tuple(
            _holding(seat, f"seats[{index}]", tile if index in end.winners else None, rules)
            for index, seat in enumerate(written.seats)
        ),
    )
    check(position)
    return position


def _rules(written: _Position) -> Rules:
    """Reads the rules. Those pasted from a record may have the dealer still to be drawn."""
    try:
        values = {"stake": written.stake, **written.rules, "dealer": written.dealer}
        rules = msgspec.convert(values, Rules, strict=False)
    except msgspec.ValidationError as error:
        raise Impossible(f"rules: {_explained(str(error))}") from None
    if rules.weekday_chicken and "weekday" not in written.rules:
        raise Impossible("rules: `weekday_chicken` needs `weekday`, from 1 for Monday to 7 for Sunday")
    if rules.repeats and not rules.dealer_streak:
        raise Impossible("rules: `repeats` needs `dealer_streak`")
    return rules


def _explained(error: str) -> str:
    cause = error[:300].replace("`$.", "`")
    if not cause.startswith("Invalid enum value"):
        return cause
    kinds = get_args(
        Form if error.endswith("form`") else EndKind if error.endswith("end.kind`") else MeldKind
    )
    return f"{cause.replace('Invalid enum value', 'Unknown kind')}; use one of {', '.join(kinds)}"


def _tidied(value: object) -> object:
    """Without empty fields, and with text other than tiles in lower case and ordinary width."""
    if isinstance(value, dict):
        named = ((_tidied(name), inner) for name, inner in value.items())
        fields = ((name, _joined(inner) if name in _TILE_FIELDS else _tidied(inner)) for name, inner in named)
        return {name: inner for name, inner in fields if inner not in (None, "", [], {})}
    if isinstance(value, list):
        return [_tidied(inner) for inner in value]
    if isinstance(value, str):
        visible = "".join(one for one in _encodable(value) if unicodedata.category(one) != "Cf")
        text = unicodedata.normalize("NFKC", visible).lower().strip()
        is_name = text[:1].isalpha()
        return text.replace(" ", "_").replace("-", "_") if is_name else text
    return value


def _joined(tiles: object) -> object:
    """Joins tiles that come as a list, the way a record has them."""
    if isinstance(tiles, list) and all(isinstance(tile, str) for tile in tiles):
        tiles = " ".join(tiles)
    return _encodable(tiles).strip() if isinstance(tiles, str) else _tidied(tiles)


def _encodable(text: str) -> str:
    """Makes text safe to encode, because JSON can hold half of a surrogate pair."""
    return text.encode(errors="replace").decode()


def _holding(seat: _Holding, where: str, winning: Tile | None, rules: Rules) -> Holding:
    shown = _read(read_shown, seat.hand, f"{where}.hand")
    for tile, copies in Counter(shown.concealed).items():
        if copies > COPIES:
            raise Impossible(f"{where}.hand has {copies} of {tile}, and there are only four")
    # A tile that is set apart is the winning one, which `end.tile` holds, or else one more of the hand.
    hand = shown.concealed + ((shown.apart,) if shown.apart and shown.apart != winning else ())
    melds = [Meld(meld.kind, _meld_tile(meld.tile, f"{where}.melds"), meld.giver) for meld in seat.melds]
    for tiles in shown.melds:
        if any(meld.tile == tiles[0] for meld in melds):
            continue
        if len(tiles) == COPIES:
            raise Impossible(f"{where}.hand shows a kong of {tiles[0]}; give its kind in `melds`")
        melds.append(Meld("pong", tiles[0], None))
    river = _read(read_tiles, seat.river, f"{where}.river")
    void = _read(read_suit, seat.void, f"{where}.void") if seat.void else None
    bid = (rules.fixed_bid or None) if seat.bid is None else seat.bid
    return Holding(pack(hand), tuple(melds), river, seat.declared, void, seat.first_turn, bid)


def _read(reader: Callable[[str], T], text: str, where: str) -> T:
    try:
        return reader(text)
    except ValueError as error:
        raise Impossible(f"{where}: {error}") from None


def _meld_tile(text: str, where: str) -> Tile:
    """A meld's tile, which may be written once or as all of the meld's tiles."""
    tiles = _read(read_tiles, text, where)
    return tiles[0] if len(tiles) in (3, 4) and len(set(tiles)) == 1 else _tile(text, where)


def _tile(text: str, where: str) -> Tile:
    tiles = _read(read_tiles, text, where)
    if len(tiles) != 1:
        raise Impossible(f"{where}: {text[:20]!r} is not one tile; write it like 5p")
    return tiles[0]
