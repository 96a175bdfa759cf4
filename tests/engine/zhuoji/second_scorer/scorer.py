"""Mahjong's settlement once more, from the rules pages alone. It shares no code with the engine."""

from collections import Counter
from functools import cache
from re import findall

KINDS = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)]
SELF_DRAWN = ("self_draw", "kong_bloom")
HOLD = 100
FIRST_DISCARD = {"1s": "first_chicken", "8p": "first_black_chicken"}


@cache
def tiles(text):
    return [rank + suit for ranks, suit in findall(r"(\d+)([mps])", text) for rank in ranks]


def melded(seat):
    return [meld["tile"] for meld in seat["melds"] for _ in range(3 if meld["kind"] == "pong" else 4)]


def table_of_points(rules):
    usual = {
        **{"all_triplets": 5, "seven_pairs": 10, "dragon_pairs": 20, "pure_plain": 10, "single_wait": 10},
        **{"declared": 10, "declared_discarder": 10, "heavenly": 20, "earthly": 10},
        **{"self_draw": 1, "kong_bloom": 3, "hot_cannon": 1, "robbed_kong": 1},
        **{"chicken": 1, "hero": 3, "responsibility": 2, "flipped": 1},
        **{"concealed_kong": 3, "added_kong": 3, "exposed_kong": 1},
        **({"seven_pairs": 7, "dragon_pairs": 10} if rules.get("low_table") else {}),
        **({"hero": 2, "responsibility": 1} if rules.get("low_chickens") else {}),
        **({"self_draw": 0} if rules.get("plus_three") else {}),
    }
    chosen = {
        name.removesuffix("_points"): value for name, value in rules.items() if name.endswith("_points")
    }
    points = usual | chosen | {"plain": 1, "late_kong": 0}
    for hand in ("all_triplets", "seven_pairs", "dragon_pairs", "single_wait"):
        points.setdefault(f"pure_{hand}", points["pure_plain"] + points[hand])
    points.setdefault("earth_dragon", points["dragon_pairs"])
    points.setdefault("pure_earth_dragon", points["pure_dragon_pairs"])
    return points


def without(held, *taken):
    """None unless they are all there."""
    left = sorted(held)
    for tile in taken:
        if tile not in left:
            return None
        left.remove(tile)
    return tuple(left)


@cache
def is_sets(held):
    if not held:
        return held is not None
    rank, suit = lowest = min(held)
    run = (f"{int(rank) + step}{suit}" for step in range(3))
    return is_sets(without(held, *3 * [lowest])) or is_sets(without(held, *run))


def entries(seat, tile, rules):
    """Every entry of the table of hands that the seat fits with this tile."""
    held, melds = (*tiles(seat["hand"]), tile), seat["melds"]
    counts, suits = Counter(held), {each[1] for each in (*held, *melded(seat))}
    if seat.get("void") in suits:
        return set()
    is_pairs = not melds and all(count % 2 == 0 for count in counts.values())
    fits = {
        "plain": any(is_sets(without(held, pair, pair)) for pair in counts if counts[pair] > 1),
        "all_triplets": sorted(counts.values()) == [2] + [3] * (4 - len(melds)),
        "seven_pairs": is_pairs,
        "dragon_pairs": is_pairs and 4 in counts.values(),
        "single_wait": rules.get("single_wait") and len(melds) == 4 and counts[tile] == 2,
        "earth_dragon": rules.get("earth_dragon")
        and melded(seat) == 3 * [tile]
        and all(count % 2 == 0 for count in Counter(held[:-1]).values()),
    }
    names = {name for name, does in fits.items() if does}
    return names | {f"pure_{name}" for name in names if len(suits) == 1}


def waits(seat, rules):
    owned = Counter(tiles(seat["hand"]) + melded(seat))
    near = (tile for tile in KINDS if any(owned[f"{int(tile[0]) + step}{tile[1]}"] for step in (-1, 0, 1)))
    return {tile: names for tile in near if owned[tile] < 4 and (names := entries(seat, tile, rules))}


def lacks_pass(position, winner):
    end, seat = position["end"], position["seats"][winner]
    if end["kind"] != "discard" or entries(seat, end["tile"], position["rules"]) != {"plain"}:
        return False
    has_kong = any(meld["kind"] != "pong" for meld in seat["melds"])
    is_declared = seat.get("declared") or position["seats"][end["from"]].get("declared")
    return not (has_kong or is_declared or seat.get("first_turn"))


class Scorer:
    def __init__(self, position):
        self.position, self.rules = position, position.get("rules", {})
        self.end, self.seats, self.dealer = position["end"], position["seats"], position["dealer"]
        self.points, self.winners = table_of_points(self.rules), self.end.get("winners", [])
        self.everybody = range(len(self.seats))
        self.waits = [waits(seat, self.rules) for seat in self.seats]
        self.ready = [seat for seat in self.everybody if self.waits[seat]]
        self.not_ready = [seat for seat in self.everybody if not self.waits[seat]]
        self.owed = Counter()
        """Points by payer and payee."""

        burned = self.end["from"] if self.end["kind"] in ("hot_cannon", "robbed_kong") else None
        collects = self.winners or self.rules.get("collect_without_win")
        self.collectors = [seat for seat in self.ready if collects and seat != burned]
        self._wins()
        self._no_winner()
        self._beans()
        if not (self.rules.get("wind_chicken") and position.get("flip") == "5p"):
            for chicken, times in (("1s", 1), ("8p", 2))[: 1 + bool(self.rules.get("black_chicken"))]:
                self._fixed_chicken(chicken, times)
            self._other_chickens()

    def net(self):
        net = [0 for _ in self.everybody]
        for (payer, payee), points in self.owed.items():
            net[payer] -= points
            net[payee] += points
        return net

    def chips(self, stake):
        net = self.net()
        chips = [stake * max(points, -HOLD) if points < 0 else 0 for points in net]
        collected, gainers = -sum(chips), [seat for seat in self._from_dealer() if net[seat] > 0]
        for seat in gainers:
            chips[seat] = collected * net[seat] // sum(net[each] for each in gainers)
        for seat in gainers[: -sum(chips)]:
            chips[seat] += 1
        return chips

    def next_dealer(self):
        if self.winners:
            return self.winners[0] if len(self.winners) == 1 else self.end["from"]
        if len(self.not_ready) == 1:
            return self.not_ready[0]
        return next((seat for seat in self._from_dealer() if seat in self.ready), self.dealer)

    def _from_dealer(self):
        return [(self.dealer + step) % len(self.seats) for step in self.everybody]

    def _pay(self, payers, payees, points):
        doubled = 2 if self.rules.get("last_hand_doubles") and self.rules.get("last_hand") else 1
        for payer in payers:
            for payee in payees:
                if payer != payee and points:
                    self.owed[payer, payee] += doubled * points

    def _wins(self):
        kind, points = self.end["kind"], self.points
        for winner in self.winners:
            seat = self.seats[winner]
            names = entries(seat, self.end["tile"], self.rules)
            hand = max(points[name] for name in names)
            if self.rules.get("plus_three"):
                hand = 3 if names == {"plain"} else hand + 3
            if seat.get("declared"):
                hand += points["declared"]
            if seat.get("first_turn"):
                hand += points["heavenly" if winner == self.dealer else "earthly"]
            for payer in self.everybody if kind in SELF_DRAWN else [self.end["from"]]:
                due = {
                    "self_draw": hand + points["self_draw"],
                    "kong_bloom": hand + points["self_draw"] + points["kong_bloom"],
                    "discard": hand + points["declared_discarder"] * bool(self.seats[payer].get("declared")),
                    "hot_cannon": hand + points["hot_cannon"],
                    "robbed_kong": (hand + points["robbed_kong"]) * (len(self.seats) - 1),
                }[kind]
                if self.rules.get("dealer_streak") and self.dealer in (payer, winner):
                    due += self.rules.get("repeats", 0)
                due += sum(
                    self.rules.get("fixed_bid") or self.seats[each].get("bid", 0) for each in (payer, winner)
                )
                self._pay([payer], [winner], due)
        for payer in self.everybody if self.winners else ():
            seat = self.seats[payer]
            self._pay(
                [payer], self.collectors, sum(tile[1] == seat.get("void") for tile in tiles(seat["hand"]))
            )

    def _no_winner(self):
        for seat in () if self.winners else self.ready:
            best = max(self.points[name] for names in self.waits[seat].values() for name in names)
            self._pay(self.not_ready, [seat], best)

    def _beans(self):
        for owner in self.everybody:
            for meld in self.seats[owner]["melds"]:
                others = [meld["from"]] if meld["kind"] == "exposed_kong" else self.everybody
                points = self.points.get(meld["kind"], 0)
                if owner in self.collectors:
                    self._pay(others, [owner], points)
                elif owner in self.not_ready and self.rules.get("kong_forfeits"):
                    self._pay([owner], set(others) & set(self.collectors), points)

    def _named_by_flip(self):
        if not (flip := self.position.get("flip")):
            return set()
        steps = [1] + [-1] * bool(self.rules.get("up_and_down")) + [0] * bool(self.rules.get("own_chicken"))
        return {f"{(int(flip[0]) - 1 + step) % 9 + 1}{flip[1]}" for step in steps}

    def _in_hand(self, seat):
        return tiles(self.seats[seat]["hand"]) + [self.end.get("tile")] * (seat in self.winners)

    def _fixed_chicken(self, chicken, times):
        golden = self.rules.get("golden_times", 2) if chicken in self._named_by_flip() else 1
        each, hero = (times * golden * self.points[name] for name in ("chicken", "hero"))
        first = self.position.get(FIRST_DISCARD[chicken]) or {}
        for owner in self.everybody:
            seat = self.seats[owner]
            shown = each * (tiles(seat["river"]) + melded(seat)).count(chicken)
            if first.get("by") == owner and first.get("claimed_by") is None:
                shown += hero - each
            held = (
                each * self._in_hand(owner).count(chicken) * (2 if self.rules.get("standing_chicken") else 1)
            )
            extra = times * self.points["responsibility"] * (first.get("claimed_by") == owner)
            if owner in self.collectors:
                self._pay(self.everybody, [owner], shown + held)
                self._pay([first.get("by")], [owner], extra)
            elif owner in self.not_ready:
                self._pay([owner], self.collectors, shown)
                self._pay([owner], {first.get("by")} & set(self.collectors), extra)

    def _other_chickens(self):
        flipped = self._named_by_flip() - {"1s", "8p" if self.rules.get("black_chicken") else None}
        for owner in self.collectors:
            seat = self.seats[owner]
            river = [] if self.rules.get("inner_only") else tiles(seat["river"])
            for tile in self._in_hand(owner) + melded(seat) + river:
                is_silver = self.rules.get("silver_chicken") and tile in ("1m", "1p")
                count = (tile in flipped) * (2 if is_silver else 1)
                count += bool(self.rules.get("weekday_chicken")) and int(tile[0]) == self.rules["weekday"]
                self._pay(self.everybody, [owner], count * self.points["flipped"])
