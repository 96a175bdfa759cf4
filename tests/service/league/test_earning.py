"""What results earn, with no store around them."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from replays.zhuoji.summary import MahjongSummary as Summary
from service.league.careers import Career, SeatResult
from service.league.days import Calendar, Day
from service.texts import LANGUAGES, Texts
from tests.games import REWARDS

BOTH = ("chinchiro", "zhuoji")
MONDAY = Day(date(2027, 1, 18), "UTC", BOTH)
TUESDAY = MONDAY._replace(date=date(2027, 1, 19))
RESULTS = {
    "W": Summary(5, played=True, won=True, hand="point_6"),
    "L": Summary(-5, played=True, hand="point_1"),
    "T": Summary(0, played=True, hand="point_3"),
}


def earn(career, results, kind, *, day=MONDAY, table="one", game="chinchiro"):
    earned = [
        career.earn(SeatResult("room", table, game, day, RESULTS[result]), REWARDS) for result in results
    ]
    return [(number, r.chips) for number, hand in enumerate(earned, 1) for r in hand if r.kind == kind]


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


@pytest.mark.parametrize(
    ("results", "bonuses"),
    [
        ("WWLWWL", []),
        ("WWW", [(3, 50)]),
        ("WTWTTW", [(6, 50)]),
        ("WWWLWWW", [(3, 50)]),
        ("W" * 20, [(3, 50), (5, 150), (8, 400)]),
    ],
)
def test_a_streak_survives_ties_and_pays_each_bonus_once_a_day(results, bonuses):
    assert earn(Career("ann"), results, "streak") == bonuses


def test_a_streak_belongs_to_its_table_and_its_bonus_returns_the_next_day():
    career = Career("ann")
    assert earn(career, "WW", "streak") + earn(career, "WL", "streak", table="two") == []
    assert earn(career, "WL", "streak") == [(1, 50)]
    assert earn(career, "WWW", "streak", day=TUESDAY) == [(3, 50)]


def test_gifts_come_at_their_levels_and_then_stop():
    gifts = earn(Career("ann"), "L" * 12_000, "level")
    assert gifts[:3] == [(25, 200), (75, 300), (250, 500)]
    assert sum(chips for _, chips in gifts) == 11_800
    assert earn(Career("ann"), "L" * 5, "level", game="zhuoji") == [(5, 200)]


def test_no_amount_of_play_pays_a_task_twice_or_more_than_550_a_day():
    perfect = [Summary(5, True, True, ready=True, chickens=1, hand=hand) for hand in ("point_1", "shigoro")]
    for person in map(str, range(50)):
        career = Career(person)
        hands = [SeatResult("room", game, game, MONDAY, seat) for game in BOTH for seat in perfect * 20]
        paid = [reward for hand in hands for reward in career.earn(hand, REWARDS) if reward.kind == "task"]
        assert len(paid) == len(set(paid)) == 3
        assert sum(reward.chips for reward in paid) <= 550


def test_the_order_between_tables_changes_no_reward():
    chance = random.Random(6)
    tables = {
        table: [
            SeatResult(
                "room", table, game, MONDAY if number < 40 else TUESDAY, RESULTS[chance.choice("WWLT")]
            )
            for number in range(80)
        ]
        for table, game in (("a", "chinchiro"), ("b", "chinchiro"), ("c", "zhuoji"))
    }
    outcomes = set()
    for _ in range(20):
        career, hands = Career("ann"), {table: iter(played) for table, played in tables.items()}
        order = chance.sample([*tables] * 80, 240)
        outcomes.add(
            tuple(sorted(reward for table in order for reward in career.earn(next(hands[table]), REWARDS)))
        )
    (outcome,) = outcomes
    assert {reward.kind for reward in outcome} == {"task", "level", "streak"}


@pytest.mark.parametrize("games", [BOTH, BOTH[:1], BOTH[1:]])
def test_three_tasks_vary_by_day_and_cover_exactly_the_open_games(games):
    days = [Day(MONDAY.date + timedelta(days), "UTC", games) for days in range(100)]
    drawn = [REWARDS.tasks_for("room", "ann", day) for day in days]
    assert all(len(set(tasks)) == 3 and {task.game for task in tasks} == set(games) for tasks in drawn)
    assert {task for tasks in drawn for task in tasks} == {
        task for task in REWARDS.tasks.values() if task.game in games
    }
    assert drawn != [REWARDS.tasks_for("room", "bob", day) for day in days]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_task_has_a_text_that_states_its_goal(language):
    for task in REWARDS.tasks.values():
        assert str(task.goal) in Texts(language)(f"task.{task.name}", goal=task.goal)


def test_a_day_that_has_had_a_hand_keeps_its_zone_and_games_until_midnight():
    calendar = Calendar()
    assert calendar.turn_to(at("2027-01-18 10:00"), "UTC", BOTH) == MONDAY
    assert calendar.turn_to(at("2027-01-18 23:00"), "Asia/Tokyo", BOTH[:1]) == MONDAY
    tuesday = calendar.turn_to(at("2027-01-19 00:00"), "Asia/Tokyo", BOTH[:1])
    assert (tuesday, tuesday.ends) == (Day(TUESDAY.date, "Asia/Tokyo", BOTH[:1]), at("2027-01-19 15:00"))


def test_changing_zones_never_repeats_a_day_or_moves_a_past_hand_to_another():
    chance, calendar, now, days = random.Random(6), Calendar(), at("2027-03-01"), {}
    for _ in range(1000):
        now += chance.randrange(6 * 3_600_000)
        zone = chance.choice(["Pacific/Kiritimati", "Etc/GMT+12", "America/New_York"])
        days[now] = calendar.turn_to(now, zone, chance.choice([BOTH, BOTH[:1]]))
        assert now < days[now].ends
    dates = [day.date for day in days.values()]
    assert dates == sorted(dates)
    assert len(set(days.values())) == len(set(dates))
    assert {moment: calendar.day_at(moment) for moment in days} == days
