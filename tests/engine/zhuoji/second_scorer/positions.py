"""Random end positions under random rules, far richer in rare hands than play is."""

from collections import Counter

from engine.zhuoji.house_rules import POINT_RANGES
from tests.engine.zhuoji.second_scorer.scorer import (
    FIRST_DISCARD,
    KINDS,
    SELF_DRAWN,
    lacks_pass,
    tiles,
    waits,
)

SEATS = {"four": 4, "three": 3, "three_void": 3, "two": 2, "two_void": 2}
SWITCHES = (
    *("up_and_down", "own_chicken", "black_chicken", "wind_chicken", "weekday_chicken", "inner_only"),
    *("kong_forfeits", "single_wait", "blessings", "low_table", "earth_dragon", "standing_chicken"),
    *("exchange", "collect_without_win", "silver_chicken", "last_hand_doubles"),
)
KONGS = ("concealed_kong", "exposed_kong", "added_kong", "late_kong")
ENDINGS = ("self_draw", "kong_bloom", "discard", "hot_cannon", "robbed_kong", "exhausted")


class Stuck(Exception):
    """What has been chosen so far leads to no position."""


def random_position(chance):
    rules, kind = random_rules(chance), chance.choice(ENDINGS)
    while True:
        try:
            return _Builder(chance, rules).position(kind)
        except Stuck:
            continue


def random_rules(chance):
    rules = {"form": chance.choice([*SEATS, "four", "four"])}
    rules |= {name: True for name in SWITCHES if chance.random() < 0.4}
    rules |= {"weekday": chance.randint(1, 7)} if "weekday_chicken" in rules else {}
    rules |= {"last_hand": chance.random() < 0.5} if "last_hand_doubles" in rules else {}
    streak = {"dealer_streak": True, "repeats": chance.randint(0, 4)}
    rules |= chance.choice([{}, streak, {"low_chickens": True}, {"plus_three": True}])
    rules |= chance.choice([{}, {"bidding": True}, {"fixed_bid": chance.randint(1, 5)}])
    share = chance.choice((0, 0.2, 0.8))
    return rules | {
        name: chance.choice(values) for name, values in POINT_RANGES.items() if chance.random() < share
    }


class _Builder:
    def __init__(self, chance, rules):
        self.chance, self.rules, self.everybody = chance, rules, range(SEATS[rules["form"]])
        self.suits = "ps" if rules["form"] in ("three", "two") else "mps"
        self.wall = Counter({kind: 4 for kind in KINDS if kind[1] in self.suits})

    def position(self, kind):
        chance = self.chance
        self.seats = [self._seat(seat) for seat in self.everybody]
        position = {"dealer": chance.choice(self.everybody), "rules": self.rules, "seats": self.seats}
        position["end"] = end = self._end(kind)
        if kind != "exhausted" and chance.random() < 0.95:
            position["flip"] = self._take(self._any(self.suits, ("9s", "2s", "7p", "5p", "9m", "9p")))[0]
        for number, seat in enumerate(self.seats):
            is_fresh = number in end.get("winners", ()) and (
                number != position["dealer"] or kind == "self_draw"
            )
            if "blessings" in self.rules and is_fresh and not seat["melds"] and chance.random() < 0.3:
                seat |= {"first_turn": True, "declared": False}
            else:
                thrown = (
                    self._take(self._any(self.suits, ("1s", "8p")))[0] for _ in range(chance.randint(0, 4))
                )
                seat["river"] = "".join(thrown)
        for chicken in ("1s", "8p")[: 1 + ("black_chicken" in self.rules)]:
            position[FIRST_DISCARD[chicken]] = self._first_discard(chicken)
        if any(lacks_pass(position, winner) for winner in end.get("winners", ())):
            raise Stuck
        return position

    def _take(self, *wanted):
        self.wall.subtract(wanted)
        if any(self.wall[tile] < 0 for tile in wanted):
            raise Stuck
        return list(wanted)

    def _choose(self, choices):
        if not (choices := list(choices)):
            raise Stuck
        return self.chance.choice(choices)

    def _any(self, suits, favourites=(), copies=1):
        left = [kind for kind, count in self.wall.items() if count >= copies and kind[1] in suits]
        liked = [kind for kind in left if kind in favourites]
        return self._choose(liked if liked and self.chance.random() < 0.3 else left)

    def _alike(self, suits, copies):
        return self._take(*copies * [self._any(suits, ("1s", "8p", "1m", "1p"), copies)])

    def _run(self, suits):
        runs = ([f"{rank + step}{suit}" for step in range(3)] for suit in suits for rank in range(1, 8))
        return self._take(*self._choose(run for run in runs if all(self.wall[tile] for tile in run)))

    def _meld(self, seat, suits, kind):
        meld = {"kind": kind, "tile": self._alike(suits, 3 if kind == "pong" else 4)[0]}
        giver = self._choose(other for other in self.everybody if other != seat)
        return meld if kind == "concealed_kong" else meld | {"from": giver}

    def _seat(self, number):
        chance, seat, suits = self.chance, {"melds": [], "river": ""}, self.suits
        if self.rules["form"].endswith("_void"):
            seat["void"] = chance.choice(suits)
            suits = suits.replace(seat["void"], "")
        if "bidding" in self.rules:
            seat["bid"] = chance.randint(0, 5)
        suits = chance.choice(suits) if chance.random() < 0.15 else suits
        shape = chance.choices(("sets", "pairs", "earth dragon"), (7, 2, 1))[0]
        if shape == "sets":
            kinds = chance.choices(("pong", "pong", "pong", *KONGS), k=chance.choice((0, 0, 1, 1, 2, 3, 4)))
            seat["melds"] = [self._meld(number, suits, kind) for kind in kinds]
            hand = self._alike(suits, 2)
            for _ in range(4 - len(kinds)):
                hand += self._run(suits) if chance.random() < 0.7 else self._alike(suits, 3)
        else:
            seat["melds"] = [self._meld(number, suits, "pong")] if shape == "earth dragon" else []
            hand = [tile for _ in range(5 if seat["melds"] else 7) for tile in self._alike(suits, 2)]
        chance.shuffle(hand)
        size, spoilt = 13 - 3 * len(seat["melds"]), chance.choice((0, 0, 0, 1, 3))
        kept = hand[: max(0, size - spoilt)]
        self.wall.update(hand[len(kept) :])
        seat["hand"] = "".join(kept + [self._take(self._any(self.suits))[0] for _ in range(size - len(kept))])
        seat["declared"] = not seat["melds"] and chance.random() < 0.25 and bool(waits(seat, self.rules))
        return seat

    def _end(self, kind):
        if kind == "exhausted":
            return {"kind": kind}
        waiting = [waits(seat, self.rules) for seat in self.seats]
        offers = [
            (giver, tile)
            for giver in self.everybody
            for winner in self.everybody
            for tile in waiting[winner]
            if self.wall[tile]
            and (giver == winner) == (kind in SELF_DRAWN)
            and self._can_give(giver, tile, kind)
        ]
        giver, tile = self._choose(offers)
        self._take(tile)
        if kind in SELF_DRAWN:
            return {"kind": kind, "winners": [giver], "tile": tile}
        winners = [seat for seat in self.everybody if seat != giver and tile in waiting[seat]]
        return {"kind": kind, "winners": winners, "tile": tile, "from": giver}

    def _can_give(self, seat, tile, kind):
        melds = self.seats[seat]["melds"]
        if kind == "robbed_kong":
            return any((meld["kind"], meld["tile"]) == ("pong", tile) for meld in melds)
        return kind in ("self_draw", "discard") or any(meld["kind"] in KONGS for meld in melds)

    def _first_discard(self, chicken):
        firsts = []
        for number, seat in enumerate(self.seats):
            firsts += [{"by": number, "claimed_by": None}] * (chicken in tiles(seat["river"]))
            givers = [meld.get("from") for meld in seat["melds"] if meld["tile"] == chicken]
            firsts += [{"by": giver, "claimed_by": number} for giver in givers if giver is not None]
        return self.chance.choice(firsts) if firsts else None
