"""The options that a hand is played by, and the rules' names and values. docs/mahjong.md has the rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.zhuoji.tiles import COPIES, TILES, Tile

HAND_SIZE = 13
HOLD_IN_STAKES = 100
"""What a hand holds from each seat, and so the most that a seat can lose."""
WALLET_IN_STAKES = 200
"""What sitting down at a table takes."""
DRAWN_DEALER = -1

HandName = Literal[
    "plain",  # 平胡
    "all_triplets",  # 大对子
    "seven_pairs",  # 七对
    "dragon_pairs",  # 龙七对
    "pure_plain",  # 清一色: "pure" is in one suit
    "pure_all_triplets",  # 清大对
    "pure_seven_pairs",  # 清七对
    "pure_dragon_pairs",  # 清龙背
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
]
Reason = Literal[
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

HAND_POINTS: dict[HandName, int] = {
    "plain": 1,
    "all_triplets": 5,
    "seven_pairs": 10,
    "dragon_pairs": 20,
    "pure_plain": 10,
    "pure_all_triplets": 15,
    "pure_seven_pairs": 20,
    "pure_dragon_pairs": 30,
}
BONUS_POINTS: dict[Bonus, int] = {
    "declared": 10,
    "declared_discarder": 10,
    "self_draw": 1,
    "kong_bloom": 3,
    "hot_cannon": 1,
    "robbed_kong": 1,
}
CHICKEN_POINTS = 1
HERO_POINTS = 3
GOLDEN_TIMES = 2
FLIPPED_POINTS = 1
RESPONSIBILITY_POINTS = 2
CONCEALED_KONG_POINTS = 3
ADDED_KONG_POINTS = 3
EXPOSED_KONG_POINTS = 1

_FULL_SET = tuple(tile for tile in TILES for _ in range(COPIES))


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    stake: Annotated[int, Meta(ge=1, le=1_000_000)] = 10
    """底分: the chips that a point is worth."""
    dealer: Annotated[int, Meta(ge=DRAWN_DEALER, le=3)] = DRAWN_DEALER

    @property
    def seats(self) -> int:
        return 4

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The wall before the shuffle."""
        return _FULL_SET

    @property
    def hold(self) -> int:
        return HOLD_IN_STAKES * self.stake

    def turn_order(self, first: int) -> list[int]:
        return [*range(first, self.seats), *range(first)]
