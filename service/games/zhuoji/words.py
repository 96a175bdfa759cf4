"""Other words that players have for mahjong's rules. `/settings` takes these besides the names it shows."""

SYNONYMS = {
    "form": ("三丁拐", "二丁拐", "两房", "定缺", "人数"),
    "up_and_down": ("摇摆鸡", "上下鸡"),
    "black_chicken": ("乌骨", "八筒鸡"),
    "wind_chicken": ("吹风鸡", "风吹鸡"),
    "inner_only": ("不算满堂鸡", "不算内外鸡"),
    "kong_forfeits": ("包杠",),
    "blessings": ("天胡", "地胡", "天地胡"),
    "plus_three": ("通三", "一扣三"),
    "bidding": ("估卖", "估买", "上嘎"),
    "fixed_bid": ("估卖", "估买", "上嘎"),
    "earth_dragon": ("地龙", "地七对", "地龙七"),
    "earth_dragon_points": ("地七对", "地龙七"),
    "collect_without_win": ("黄庄", "荒庄", "黄牌", "流局", "荒庄不荒鸡杠", "黄庄不黄鸡", "黄牌不黄鸡杠"),
    "last_hand_doubles": ("末局翻倍",),
    "hero_points": ("冲锋鸡", "英雄鸡", "hero"),
    "kong_bloom_points": ("杠上开花", "杠上花"),
    "concealed_kong_points": ("暗杠",),
    "added_kong_points": ("补杠",),
    "exposed_kong_points": ("明杠", "点杠"),
}
OPPOSITES = {"inner_only": ("满堂鸡", "内外鸡")}
"""Words for what a switch turns off. 满鸡 is not among them: it means all four of a chicken."""
