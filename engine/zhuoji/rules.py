"""The options that a hand is played by, and the rules' names and values. docs/mahjong.md has the rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, COPIES, SUITS, TILES, Counts, Suit, Tile, pack

HAND_SIZE = 13
HOLD_IN_STAKES = 100
"""What a hand holds from each seat, and so the most that a seat can lose."""
WALLET_IN_STAKES = 200
"""What sitting down at a table takes."""
DRAWN_DEALER = -1

StandardHand = Literal[
    "plain",  # 平胡
    "all_triplets",  # 大对子
    "seven_pairs",  # 七对
    "dragon_pairs",  # 龙七对
    "pure_plain",  # 清一色: "pure" is in one suit
    "pure_all_triplets",  # 清大对
    "pure_seven_pairs",  # 清七对
    "pure_dragon_pairs",  # 清龙背
]
HandName = Literal[StandardHand, "single_wait", "pure_single_wait"]  # 单吊
WinKind = Literal[
    "self_draw",  # 自摸
    "kong_bloom",  # 杠开: self-draw on a kong's replacement
    "discard",  # 点炮
    "hot_cannon",  # 热炮: the first discard after the discarder's kong
    "robbed_kong",  # 抢杠
]
EndKind = Literal[WinKind, "exhausted"]
MeldKind = Literal[
    "pong",  # 碰
    "concealed_kong",  # 闷豆
    "exposed_kong",  # 点豆
    "added_kong",  # 转弯豆: a pong's fourth tile, just drawn
    "late_kong",  # 憨包豆: a pong's fourth tile, held from earlier
]
Bonus = Literal[
    "declared",  # 报听: the winner declared
    "declared_discarder",  # 杀报
    "self_draw",
    "kong_bloom",
    "hot_cannon",
    "robbed_kong",
    "heavenly",  # 天胡
    "earthly",  # 地胡
]
StandardReason = Literal[
    "win",
    "ready",  # 查叫: nobody won, and the payer is not ready
    "chicken",  # 幺鸡
    "hero_chicken",  # 英雄鸡
    "flipped_chicken",  # 翻牌鸡
    "responsibility_chicken",  # 责任鸡
    "concealed_kong",
    "added_kong",
    "exposed_kong",
    "forfeit_chicken",  # 包鸡: this and the next two are paid by a seat that is not ready, for its own
    "forfeit_hero",
    "forfeit_responsibility",
]
Reason = Literal[
    StandardReason,
    "black_chicken",  # 乌骨鸡: this and the next five are to `8p` what their namesakes are to `1s`
    "black_hero",
    "black_responsibility",
    "forfeit_black_chicken",
    "forfeit_black_hero",
    "forfeit_black_responsibility",
    "weekday_chicken",  # 星期鸡
    "forfeit_kong",  # 包豆
    "dealer_streak",  # 连庄
    "void_tile",  # 查缺
]
Form = Literal[
    "four",
    "three",  # 三丁拐 with two suits (两房)
    "three_void",  # 三丁拐 with a void suit (定缺)
    "two",  # 二丁拐
    "two_void",
]

HAND_POINTS: dict[HandName, int] = {
    "plain": 1,
    "all_triplets": 5,
    "seven_pairs": 10,
    "dragon_pairs": 20,
    "pure_plain": 10,
    "pure_all_triplets": 15,
    "pure_seven_pairs": 20,
    "pure_dragon_pairs": 30,
    "single_wait": 10,
    "pure_single_wait": 20,
}
LOW_HAND_POINTS: dict[HandName, int] = {
    **HAND_POINTS,
    "seven_pairs": 7,
    "dragon_pairs": 10,
    "pure_seven_pairs": 17,
    "pure_dragon_pairs": 20,
}
BONUS_POINTS: dict[Bonus, int] = {
    "declared": 10,
    "declared_discarder": 10,
    "self_draw": 1,
    "kong_bloom": 3,
    "hot_cannon": 1,
    "robbed_kong": 1,
    "heavenly": 20,
    "earthly": 10,
}
CHICKEN_POINTS = 1
HERO_POINTS = 3
GOLDEN_TIMES = 2
FLIPPED_POINTS = 1
RESPONSIBILITY_POINTS = 2
CONCEALED_KONG_POINTS = 3
ADDED_KONG_POINTS = 3
EXPOSED_KONG_POINTS = 1
BLACK_TIMES = 2
WEEKDAY_POINTS = 1
REPEAT_POINTS = 1
VOID_TILE_POINTS = 1


class Layout(Struct, frozen=True):
    seats: int
    suits: tuple[Suit, ...] = SUITS
    void_suit: bool = False


LAYOUTS: dict[Form, Layout] = {
    "four": Layout(4),
    "three": Layout(3, suits=("p", "s")),
    "three_void": Layout(3, void_suit=True),
    "two": Layout(2, suits=("p", "s")),
    "two_void": Layout(2, void_suit=True),
}
_KINDS = {form: tuple(tile for tile in TILES if tile[1] in LAYOUTS[form].suits) for form in LAYOUTS}
_SETS = {form: tuple(tile for tile in _KINDS[form] for _ in range(COPIES)) for form in LAYOUTS}
_TILE_COUNTS = {form: pack(_SETS[form]) for form in LAYOUTS}


class Rules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A hand's stake, dealer and house rules.

    A record omits defaults, but `stake` and `dealer` have default factories, so they are always written.
    """

    stake: Annotated[int, Meta(ge=1, le=1_000_000)] = field(default_factory=lambda: 10)
    """底分: the chips that a point is worth."""
    dealer: Annotated[int, Meta(ge=DRAWN_DEALER, le=3)] = field(default_factory=lambda: DRAWN_DEALER)
    repeats: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """How many times running the dealer has kept the deal. It counts with `dealer_streak`."""
    weekday: Annotated[int, Meta(ge=1, le=7)] = 1
    """In the room's time zone, from Monday 1 to Sunday 7. It counts with `weekday_chicken`."""

    form: Form = "four"
    up_and_down: bool = False
    """上下鸡: the flip also names the rank below."""
    own_chicken: bool = False
    """本鸡: the flip also names its own kind."""
    black_chicken: bool = False
    """乌骨鸡: `8p` is a second fixed chicken."""
    weekday_chicken: bool = False
    """星期鸡"""
    wind_chicken: bool = False
    """吹风鸡: turning `5p` cancels every chicken."""
    inner_only: bool = False
    """No 内外鸡: flipped chickens among discards don't count."""
    kong_forfeits: bool = False
    """包豆"""
    dealer_streak: bool = False
    """连庄"""
    single_wait: bool = False
    """单吊"""
    blessings: bool = False
    """天胡 and 地胡"""
    low_table: bool = False
    """The four seven-pairs hands are worth less."""

    def __post_init__(self) -> None:
        if self.dealer >= self.seats:
            raise ValueError(f"the dealer is seat {self.dealer}, but the seats are 0 to {self.seats - 1}")
        if self.repeats and self.dealer == DRAWN_DEALER:
            raise ValueError("a dealer who is still to be drawn has no repeats")

    @property
    def seats(self) -> int:
        return LAYOUTS[self.form].seats

    @property
    def void_suit(self) -> bool:
        """定缺: whether each seat names a suit that it must do without."""
        return LAYOUTS[self.form].void_suit

    @property
    def kinds(self) -> tuple[Tile, ...]:
        """One of each tile in play."""
        return _KINDS[self.form]

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The wall before the shuffle."""
        return _SETS[self.form]

    @property
    def tile_counts(self) -> Counts:
        """The tiles of the whole wall, packed as `Counts`."""
        return _TILE_COUNTS[self.form]

    @property
    def hand_points(self) -> dict[HandName, int]:
        return LOW_HAND_POINTS if self.low_table else HAND_POINTS

    @property
    def fixed_chickens(self) -> tuple[Tile, ...]:
        return (CHICKEN, BLACK_CHICKEN) if self.black_chicken else (CHICKEN,)

    @property
    def weekday_chickens(self) -> tuple[Tile, ...]:
        if not self.weekday_chicken:
            return ()
        return tuple(tile for tile in self.kinds if int(tile[0]) == self.weekday)

    @property
    def hold(self) -> int:
        return HOLD_IN_STAKES * self.stake

    def turn_order(self, first: int) -> list[int]:
        return [*range(first, self.seats), *range(first)]


STANDARD = Rules()
