"""Sheets, matches and statistics from a room's journal, against a plain count over the hands."""

import asyncio
import random
from collections import Counter

import pytest

from engine.refusal import Refusal
from service.history import counters, match_views, matches, period_words, periods, sheets, sums
from service.history.luck import read_luck
from service.history.scopes import scope_of
from service.history.statistics import statistics
from service.league import events, seasons
from service.operations.audit import audit
from service.store import keys
from service.store.answer import IdempotencyKey
from service.store.connection import connect
from service.texts import Texts
from tests import commands
from tests.games import REWARDS
from tests.service.history import past
from tests.service.history.past import DAY, HOUR, MINUTE, moment
from tests.service.league.playing import act, dice_round, finish_round, set_settings, stalled_round
from tests.service.tables.floor import Floor

TEXTS = Texts("en")
ZONE = "Asia/Shanghai"
FIRST = moment("2026-12-01 20:00", ZONE)
DICE = "chinchiro-friends"


@pytest.fixture
async def floor(redis_url):
    async with connect(redis_url) as redis:
        started = await Floor(redis).start()
        await set_settings(started, zone=ZONE)
        yield started


@pytest.fixture
async def people(floor):
    return [await floor.person(f"P{number}") for number in range(7)]


async def scope(floor, person, words):
    zone = (await scope_of(floor.store, floor.room, person.id, "all")).room.settings.zone
    period = period_words.read(words, periods.local(floor.now, zone))
    return await scope_of(floor.store, floor.room, person.id, period)


async def sheet(floor, person, words, game=None):
    return await sheets.read_sheet(floor.redis, await scope(floor, person, words), game, TEXTS)


def rows_of(seen):
    return {(part.game, row.person): (row.hands, row.net) for part in seen.games for row in part.rows}


def counted_by_hand(hands):
    rows = {}
    for hand in hands:
        for person, seat in hand.results.items():
            played, net = rows.get((hand.game, person), (0, 0))
            rows[hand.game, person] = played + 1, net + seat.net
    return rows


async def every_match(floor, seen, game=None, people=()):
    found, before = [], None
    while True:
        page = await match_views.matches_page(floor.redis, [seen], game, people, 4, before, TEXTS)
        found += page.matches
        if (before := page.next) is None:
            return found


@pytest.mark.parametrize("summed_days", [0, 4, 9])
async def test_any_period_equals_a_count_of_its_hands_however_far_the_sums_lag(
    floor, people, monkeypatch, summed_days
):
    monkeypatch.setattr(sums, "BLOCK", 4)
    monkeypatch.setattr(sums, "_HAND_BY_HAND", 40)
    hands, chance, me = past.evenings(floor.room, people, FIRST, 9), random.Random(summed_days), people[0]
    early = sum(hand.at < FIRST + summed_days * DAY for hand in hands)
    await past.enter(floor.store, floor.room, people, hands[:early])
    await past.enter(floor.store, floor.room, people, hands[early:], summed=False)
    for _ in range(8):
        since, until = sorted(chance.sample([hand.at // MINUTE * MINUTE for hand in hands[::5]], 2))
        words = "~".join(f"{periods.local(end, ZONE):%y%m%d%H%M}" for end in (since, until))
        within = [hand for hand in hands if since <= hand.at < until]
        seen = await sheet(floor, me, words)
        assert rows_of(seen) == counted_by_hand(within)
        assert all(part.house + sum(row.net for row in part.rows) == 0 for part in seen.games)

        mine = [hand for hand in within if me.id in hand.results]
        own = await statistics(floor.redis, [await scope(floor, me, words)], None)
        assert [(point.hands, point.net) for point in own.curve[-1:]] == [
            (len(mine), sum(hand.results[me.id].net for hand in mine))
        ][: len(mine)]
        for game in own.games:
            theirs = [hand.results for hand in mine if hand.game == game.game]
            assert game.figures.get("won", 0) == sum(each[me.id].won for each in theirs)
            kinds = Counter(each[me.id].hand for each in theirs if each[me.id].hand)
            assert {kind.hand: kind.count for kind in game.kinds} == kinds
            assert {each.person for each in game.opponents} == {who for each in theirs for who in each} - {
                me.id
            }
            for opponent in game.opponents:
                pairs = [(each[me.id], each[opponent.person]) for each in theirs if opponent.person in each]
                opponent.yours.pop("paid", None)  # test_luck.py sets it against the nets.
                assert Counter(opponent.yours) == Counter(
                    hands=len(pairs),
                    net=sum(one.net for one, _ in pairs),
                    ahead=sum(one.net > other.net for one, other in pairs),
                    dealt_in=sum(one.figures.get("dealt_in", 0) and other.won for one, other in pairs),
                )
                assert opponent.theirs.get("ahead", 0) == sum(one.net < other.net for one, other in pairs)


async def test_computers_share_one_set_of_counters_and_the_house_pays_for_them(floor, people):
    (hand,) = past.match(floor.room, people[:1], FIRST, ["zhuoji-two-winners"])
    await past.enter(floor.store, floor.room, people, [hand])
    seen = await scope(floor, people[0], "all")
    counted = await counters.read(floor.redis, seen.journal, seen.span, "zhuoji")
    (part,) = (await sheet(floor, people[0], "all")).games
    assert counted.own[counters.COMPUTERS]["hands"] == 3
    assert counted.own[counters.COMPUTERS]["net"] == part.house == sum(hand.log.hand.net[1:]) != 0
    assert sum(pair["dealt_in"] for pair in counted.pairs.values()) == 2


async def test_tonight_goes_past_midnight_and_past_dawn_and_is_last_night_until_a_hand_is_played(
    floor, people
):
    me = people[0]

    async def tonight(clock):
        floor.now = moment(clock, ZONE)
        latest = await sheets.latest_evening(floor.redis, await scope(floor, me, "tonight"), None)
        seen = await sheets.read_sheet(floor.redis, latest, None, TEXTS)
        return (
            seen.period.title.startswith("Tonight"),
            seen.period.key,
            sum(part.hands for part in seen.games),
        )

    async def play(*clocks):
        hands = [past.match(floor.room, people, moment(clock, ZONE), [DICE])[0] for clock in clocks]
        await past.enter(floor.store, floor.room, people, hands)

    assert await tonight("2026-12-01 20:00") == (True, "2026-12-01", 0)
    await play("2026-12-01 21:00", "2026-12-02 01:30")
    assert await tonight("2026-12-02 02:00") == (True, "2026-12-01", 2)
    assert await tonight("2026-12-02 09:00") == await tonight("2026-12-04 19:00") == (False, "2026-12-01", 2)
    await play("2026-12-04 23:00", "2026-12-05 05:50", "2026-12-05 06:20")
    assert await tonight("2026-12-05 06:30") == (True, "2026-12-04~2026-12-05", 3)
    assert await tonight("2026-12-05 13:00") == (True, "2026-12-05", 1)
    middle = await sheet(floor, me, "dec 3")
    assert (middle.games, middle.period.earlier, middle.period.later) == ([], "2026-12-01", "2026-12-04")

    await set_settings(floor, zone="America/Los_Angeles")
    assert (await sheet(floor, me, "2026-12-04")).played == "12-04 07:00 – 14:20"


async def test_hands_under_a_clock_that_was_far_ahead_spoil_no_later_evening(floor, people):
    moments = [FIRST, *[FIRST + 400 * DAY] * 2, *range(FIRST + DAY, FIRST + DAY + 9)]
    hands = [past.match(floor.room, people, at, [DICE])[0] for at in [*moments, FIRST + 2 * DAY]]
    await past.enter(floor.store, floor.room, people, hands)
    assert rows_of(await sheet(floor, people[0], "2026-12-03")) == counted_by_hand(hands[-1:])
    assert rows_of(await sheet(floor, people[0], "all")) == counted_by_hand(hands)


async def test_matches_are_listed_once_each_by_date_game_and_people(floor, people, monkeypatch):
    monkeypatch.setattr(matches, "MAX_SCANNED", 5)
    hands = past.evenings(floor.room, people, FIRST, 5)
    hands += [past.match(floor.room, people, hands[-1].at + HOUR, [DICE])[0] for _ in range(3)]  # A tie.
    await past.enter(floor.store, floor.room, people, hands)
    for words, since, until in [
        ("all", 0, 2**60),
        ("2026-12-02..2026-12-03", FIRST + DAY, FIRST + 3 * DAY),
        ("2026-12-02 20:20-22:10", FIRST + DAY + 20 * MINUTE, FIRST + DAY + 130 * MINUTE),
    ]:
        seen = await scope(floor, people[0], words)
        for game, among in [(None, []), ("chinchiro", []), (None, people[:1]), ("zhuoji", people[1:3])]:
            wanted = {person.id for person in among}
            tables = {
                hand.hand_info.table
                for hand in hands
                if since <= hand.at < until and game in (None, hand.game) and wanted <= hand.results.keys()
            }
            firsts = [
                hand for hand in hands if hand.hand_info.table in tables and hand.hand_info.ordinal == 1
            ]
            listed = await every_match(floor, seen, game, list(wanted))
            assert sorted(line.id for line in listed) == sorted(hand.hand_info.id for hand in firsts)
            assert [line.at for line in listed] == [hand.at for hand in reversed(firsts)]


async def test_a_full_last_page_offers_no_next_one(floor, people):
    await past.enter(floor.store, floor.room, people, past.evenings(floor.room, people, FIRST, 2))
    seen = await scope(floor, people[0], "2026-12-02")
    pages = [
        await match_views.matches_page(floor.redis, [seen], None, [], size, None, TEXTS) for size in (4, 5)
    ]
    assert [(len(page.matches), page.next is None) for page in pages] == [(4, False), (5, True)]


async def test_a_long_table_is_cut_into_matches_and_a_stand_in_has_its_own_column(floor, people):
    rounds = past.match(floor.room, people, FIRST, [DICE] * (matches.MOST_HANDS + 2), MINUTE)
    hands = past.match(floor.room, people, FIRST + DAY, ["zhuoji-declared", "zhuoji-kong-bloom"])
    hands[1].hand_info.seats[1] = past.Occupant()
    await past.enter(floor.store, floor.room, people, rounds + hands)
    seen = await scope(floor, people[0], "all")
    listed = await every_match(floor, seen)
    assert [line.hands for line in listed] == [2, 2, matches.MOST_HANDS]
    grid = await match_views.match_grid(floor.redis, seen, listed[0].id, TEXTS)
    first, second = (hand.log.hand.net for hand in hands)
    assert [[cell and cell.net for cell in hand.cells] for hand in grid.hands] == [
        [*first, None],
        [second[0], None, *second[2:], second[1]],
    ]
    assert [hand.link for hand in grid.hands] == [hand.hand_info.link() for hand in hands]
    assert "best_gunner" in grid.titles[1]


async def test_a_hand_is_on_the_sheet_as_it_ends_and_once_through_repeats_and_restarts(floor):
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    await dice_round(floor, ann)
    hand, _ = await stalled_round(floor, ann)
    before, seen, once = await sheet(floor, ann, "tonight"), await floor.view(ann), IdempotencyKey("roll", 60)
    for _ in range(2):
        await floor.do(ann, commands.Roll(), once=once, seen=seen)
        await floor.start()
    await finish_round(floor, hand)
    after = await sheet(floor, ann, "tonight")
    assert rows_of(after) == {("chinchiro", ann.id): (before.games[0].hands + 1, await floor.winnings(ann))}
    assert (await audit(floor.redis, REWARDS)).differences == []

    journal = keys.room_list(floor.room, "journal:chinchiro")
    await floor.redis.rpop(journal)
    assert [each.name for each in (await audit(floor.redis, REWARDS)).differences] == ["journal"]


async def test_workers_that_sum_at_once_add_each_node_once(floor, people, monkeypatch):
    monkeypatch.setattr(sums, "BLOCK", 2)
    hands = past.match(floor.room, people, FIRST, [DICE] * 21)
    await past.enter(floor.store, floor.room, people, hands, summed=False)
    await asyncio.gather(*(sums.catch_up(floor.redis, floor.room, "chinchiro") for _ in range(3)))
    assert await floor.redis.llen(keys.room_list(floor.room, "counters:chinchiro")) == 10
    assert rows_of(await sheet(floor, people[0], "all")) == counted_by_hand(hands)


async def test_every_season_and_event_keeps_the_hands_whose_stakes_locked_in_it(floor):
    ann, expected = await floor.person("Ann"), Counter()
    await floor.open("chinchiro", ann)

    async def hands_of(words):
        return sum(part.hands for part in (await sheet(floor, ann, words)).games)

    for number in range(1, 5):
        before = await hands_of("all")
        (await act(floor, events.open_event, "chinchiro", 1, 0, None)).accepted()
        hand, _ = await stalled_round(floor, ann)
        (await act(floor, events.end_event, number)).accepted()
        (await act(floor, seasons.begin_season, number + 1, None)).accepted()
        await finish_round(floor, hand)
        await events.end_due_events(floor.store)
        expected[f"event {number}"] = await hands_of("all") - before
        expected[f"season {number}"] += expected[f"event {number}"]
        await dice_round(floor, ann)
        expected[f"season {number + 1}"] += 1
    assert {words: await hands_of(words) for words in expected} == expected
    assert (await sheet(floor, ann, "last season")).period == sheets.PeriodView(
        "season4", "Season 4", "season3", "season5"
    )
    with pytest.raises(Refusal, match="no_such_event"):
        await sheet(floor, ann, "event 5")


async def test_no_page_costs_more_in_a_room_that_is_eight_times_as_old(floor, people, shared_redis):
    """In what Redis is sent and runs, inside scripts too, and in the bytes that it answers with."""
    servers = [node.client for node in getattr(shared_redis, "primaries", [shared_redis])]
    me, friend, days = people[0], people[1], 0

    def used():
        stats = [server.info("stats") for server in servers]
        return [
            sum(each[name] for each in stats)
            for name in ("total_commands_processed", "total_net_output_bytes")
        ]

    async def costs(more_days):
        nonlocal days
        hands = past.evenings(floor.room, people, FIRST + days * DAY, more_days - 8)
        hands += past.evenings(floor.room, people, FIRST + (days + more_days - 8) * DAY, 8, seed=2)
        await past.enter(floor.store, floor.room, people, hands)
        days, floor.now, found = days + more_days, hands[-1].at, {}
        for words in ("tonight", "7 days", "all"):
            pages = {
                "sheet": lambda seen: sheets.read_sheet(floor.redis, seen, None, TEXTS),
                "luck": lambda seen: read_luck(floor.redis, seen, None, None, TEXTS),
                "statistics": lambda seen: statistics(floor.redis, [seen], None),
                "matches": lambda seen: match_views.matches_page(
                    floor.redis, [seen], None, [me.id, friend.id], 5, None, TEXTS
                ),
            }
            for name, read in pages.items():
                start, idle = used(), used()
                await read(await scope(floor, me, words))
                found[name, words] = [
                    end - 2 * mid + first for first, mid, end in zip(start, idle, used(), strict=True)
                ]
        return found

    young, old = await costs(16), await costs(112)
    for page, (commands_run, size) in old.items():
        if page == ("statistics", "all"):  # The curve has a few dozen points, each of a command or two.
            assert commands_run < 250
        else:
            assert commands_run <= 1.25 * young[page][0] + 5, page
        assert size <= 1.5 * young[page][1] + 4000, page

    stored = [
        key
        for server in servers
        for key in server.scan_iter("oyako:*")
        if b":list:" in key or b":match:" in key
    ]
    memory = sum([await floor.redis.memory_usage(key, samples=0) for key in stored])
    assert memory / (128 * 35) < 300
