"""The options that a hand is played by, and the rules' names. docs/mahjong.md has the rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.zhuoji.tiles import BLACK_CHICKEN, CHICKEN, COPIES, SUITS, TILES, Counts, Suit, Tile, pack

HAND_SIZE = 13
HOLD_IN_STAKES = 100
"""What a hand holds from each seat, and so the most that a seat can lose."""
WALLET_IN_STAKES = 200
"""What sitting down at a table takes."""
DRAWN_DEALER = -1
HIGHEST_BID = 5
EXCHANGED_TILES = 3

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
HandName = Literal[
    StandardHand,
    "single_wait",  # 单吊
    "pure_single_wait",
    "earth_dragon",  # 地龙
    "pure_earth_dragon",
]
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
    "plus_three",  # 通三
]
StandardReason = Literal[
    "win",
    "ready",  # 查叫: nobody won, and the payer is not ready
    "chicken",  # 幺鸡
    "hero_chicken",  # 冲锋鸡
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
    "bid",  # 估卖
    "standing_chicken",  # 站鸡
    "black_standing",
    "silver_chicken",  # 银鸡
]
Direction = Literal["right", "left", "across"]
"""Where each seat's tiles go in the exchange. The next seat in turn order is on the right."""
Form = Literal[
    "four",
    "three",  # 三丁拐 with two suits (两房)
    "three_void",  # 三丁拐 with a void suit (定缺)
    "two",  # 二丁拐
    "two_void",
]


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


class FirstRules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """A hand's stake, its dealer, and the house rules of rules version 1.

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
    """摇摆鸡: the flip also names the rank below."""
    own_chicken: bool = False
    """本鸡: the flip also names its own kind."""
    black_chicken: bool = False
    """乌骨鸡: `8p` is a second fixed chicken."""
    weekday_chicken: bool = False
    """星期鸡"""
    wind_chicken: bool = False
    """吹风鸡: turning `5p` cancels every chicken."""
    inner_only: bool = False
    """No 满堂鸡: flipped chickens among discards don't count."""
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


_Hand = Annotated[int, Meta(ge=2, le=50)] | None
_BigHand = Annotated[int, Meta(ge=2, le=100)] | None
_Bonus = Annotated[int, Meta(ge=0, le=50)] | None
_Item = Annotated[int, Meta(ge=0, le=20)] | None
_Times = Annotated[int, Meta(ge=1, le=5)] | None

EXCLUSIVE = (("dealer_streak", "low_chickens", "plus_three"), ("bidding", "fixed_bid"))
"""A hand has at most one rule of each of these groups."""


class Rules(FirstRules, frozen=True):
    """All that a hand is played by: rules version 2 adds the local rules and the table of points."""

    low_chickens: bool = False
    """一扣二: the hero and the responsibility chicken are worth 1 less."""
    plus_three: bool = False
    """通三"""
    bidding: bool = False
    """估卖: each seat bids before the deal."""
    fixed_bid: Annotated[int, Meta(ge=0, le=HIGHEST_BID)] = 0
    """估卖 with the same bid for every seat."""
    earth_dragon: bool = False
    """地龙"""
    standing_chicken: bool = False
    """站鸡: a fixed chicken in a collector's hand counts double."""
    exchange: bool = False
    """换三张"""
    collect_without_win: bool = False
    """黄庄不黄鸡杠: ready seats are collectors when nobody wins."""
    silver_chicken: bool = False
    """银鸡: `1m` and `1p` count double as flipped chickens."""
    last_hand_doubles: bool = False
    """最后一局翻倍"""
    last_hand: bool = False
    """With `last_hand_doubles`: this is that hand."""

    # The table of points. None leaves a value to the rules; `points.py` has what they give.
    all_triplets_points: _Hand = None
    seven_pairs_points: _Hand = None
    dragon_pairs_points: _Hand = None
    pure_plain_points: _Hand = None
    pure_all_triplets_points: _BigHand = None
    pure_seven_pairs_points: _BigHand = None
    pure_dragon_pairs_points: _BigHand = None
    single_wait_points: _Hand = None
    pure_single_wait_points: _BigHand = None
    earth_dragon_points: _Hand = None
    pure_earth_dragon_points: _BigHand = None
    declared_points: _Bonus = None
    declared_discarder_points: _Bonus = None
    self_draw_points: _Bonus = None
    kong_bloom_points: _Bonus = None
    hot_cannon_points: _Bonus = None
    robbed_kong_points: _Bonus = None
    heavenly_points: _Bonus = None
    earthly_points: _Bonus = None
    chicken_points: _Item = None
    hero_points: _Item = None
    responsibility_points: _Item = None
    flipped_points: _Item = None
    golden_times: _Times = None
    concealed_kong_points: _Item = None
    added_kong_points: _Item = None
    exposed_kong_points: _Item = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for group in EXCLUSIVE:
            if len(chosen := [rule for rule in group if getattr(self, rule)]) > 1:
                raise ValueError(f"`{chosen[0]}` and `{chosen[1]}` can't be played together")
        if self.last_hand and not self.last_hand_doubles:
            raise ValueError("`last_hand` needs `last_hand_doubles`")

    @property
    def directions(self) -> dict[Direction, int]:
        """The directions that the exchange can take, with how many seats on in turn order each leads."""
        sideways: dict[Direction, int] = {"right": 1, "left": -1}
        return {**sideways, "across": 2} if self.seats == LAYOUTS["four"].seats else sideways


STANDARD = Rules()
