"""The indexes themselves, against a real Redis."""

import random
from collections import Counter

import pytest

from engine.games import CURRENT
from service.history import feeding, pages
from service.history.entries import Played, decode, encode, endings
from service.history.figures import BEST_KEPT, best_hands, figures_of
from service.history.pages import Filter
from service.rooms.directory import rooms_of
from service.rooms.index_job import Index
from service.store import keys
from service.store.connection import connect
from tests.replays.rounds import NOON
from tests.service.history.playing import invent, known, play_round

ME, HOME, CLUB = "0aaaaaaaaaaa", "00000000000z", "fzzzzzzzzzzz"


@pytest.fixture
async def redis(redis_url):
    async with connect(redis_url) as client:
        yield client


async def every_page(redis, wanted, count):
    found = [await pages.page(redis, ME, wanted, count)]
    while found[-1].next:
        found.append(await pages.page(redis, ME, wanted, count, found[-1].next))
    return [page.hands for page in found]


async def indexes(redis, person):
    return (
        await rooms_of(redis, person),
        await pages.recent(redis, person, 100),
        await figures_of(redis, person),
        await best_hands(redis, person),
    )


@pytest.mark.parametrize("game", CURRENT)
def test_an_entry_takes_about_forty_bytes(game):
    played = Played(HOME, CLUB, game, NOON, -5000, "lost", "point_4")
    assert decode([encode(played)]) == [played]
    assert len(encode(played)) <= 42


def test_the_numbers_in_stored_entries_keep_their_meaning():
    shared = {0: "won", 3: "lost", 4: "neither"}
    assert {numbers: ending[:2] for numbers, ending in endings().items()} == {
        **{(0, number): ("chinchiro", name) for number, name in shared.items()},
        **{
            (1, number): ("zhuoji", name)
            for number, name in {**shared, 1: "self_draw", 2: "dealt_in"}.items()
        },
    }


async def test_pages_and_figures_agree_with_a_plain_count_under_every_filter(redis, monkeypatch):
    monkeypatch.setattr(pages, "MAX_SCANNED", 15)
    chance, hands = random.Random(4), []
    for _ in range(120):
        room, game = chance.choices([HOME, CLUB], [9, 1])[0], chance.choice(["chinchiro", "zhuoji"])
        own = [{"won": True, "self_draw": True}, {"dealt_in": True}] if game == "zhuoji" else []
        facts = chance.choice([{"won": True}, *own, {}, {}])
        hands.insert(
            0, (await invent(redis, ME, room, game, net=chance.choice([-30, 0, 50]), **facts), facts)
        )
    results = {
        None: lambda played, facts: True,
        "won": lambda played, facts: "won" in facts,
        "dealt_in": lambda played, facts: "dealt_in" in facts,
        "lost": lambda played, facts: "dealt_in" in facts or (played.net < 0 and not facts),
    }
    for room in (None, HOME, CLUB):
        for game in (None, "chinchiro", "zhuoji"):
            within = [hand for hand in hands if room in (None, hand[0].room) and game in (None, hand[0].game)]
            for result, passes in results.items():
                listed = [
                    hand for page in await every_page(redis, Filter(room, game, result), 7) for hand in page
                ]
                assert listed == [played for played, facts in within if passes(played, facts)]
            if game:
                figures = (await figures_of(redis, ME, room))[game]
                assert (figures["hands"], figures["net"]) == (
                    len(within),
                    sum(hand.net for hand, _ in within),
                )


async def test_a_page_stops_at_its_limit_and_the_search_stops_at_the_last_match(redis, monkeypatch):
    monkeypatch.setattr(pages, "MAX_SCANNED", 10)
    rooms = [HOME] * 40 + [CLUB] + [HOME] * 25
    rare = [await invent(redis, ME, room) for room in rooms][40]
    assert await every_page(redis, Filter(CLUB), 5) == [[], [], [rare]]
    assert await every_page(redis, Filter(result="won"), 5) == [[]]


async def test_a_new_hand_does_not_shift_the_next_page(redis):
    oldest, *_ = [await invent(redis, ME, HOME) for _ in range(3)]
    first = await pages.page(redis, ME, Filter(), 2)
    await invent(redis, ME, HOME)
    assert await pages.page(redis, ME, Filter(), 2, first.next) == ([oldest], None)


async def test_the_best_hands_go_by_rank_then_chips_and_each_room_keeps_its_own(redis):
    modest = await invent(redis, ME, CLUB, net=10, rank=1)
    merits = [(9, 5), (2, 9000), (300, -20), (9, 700), (1, 58), (0, 10**6)]
    hands = [await invent(redis, ME, HOME, net=net, rank=rank) for rank, net in merits]
    best = [hands[2], hands[3], hands[0]][:BEST_KEPT]
    assert await best_hands(redis, ME) == {"chinchiro": [*best, modest]}
    assert await best_hands(redis, ME, CLUB) == {"chinchiro": [modest]}


async def test_a_round_counts_once_for_each_player_and_not_for_a_watcher(service, group, alice, ben):
    redis, hand_info = service.store.redis, await play_round(service, group, alice, watcher=ben)
    await feeding.feed(redis, Index(hand_info.room, hand=hand_info.id))
    player, watcher = await known(service, alice), await known(service, ben)
    net = hand_info.sealed_log().hand.net[0]
    assert [(hand.hand, hand.net) for hand in await pages.recent(redis, player.id, 5)] == [
        (hand_info.id, net)
    ]
    assert await figures_of(redis, player.id) == {
        "chinchiro": Counter(hands=1, net=net, won=net > 0, lost=net < 0)
    }
    assert hand_info.seat_of(watcher.id) == 1
    assert await indexes(redis, watcher.id) == ([hand_info.room], [], {}, {})


async def test_rebuilding_restores_lost_indexes_and_corrects_wrong_ones(service, group, forum, alice, ben):
    redis = service.store.redis
    for chat in (group, forum) * 4:
        await play_round(service, chat, alice, ben)
    first, second = (await known(service, alice)).id, (await known(service, ben)).id
    before = [await indexes(redis, first), await indexes(redis, second)]
    await feeding.forget(redis, first)
    assert await indexes(redis, first) == ([], [], {}, {})
    await invent(redis, second, HOME, net=5, rank=99)

    assert await feeding.rebuild(redis) == 2
    assert [await indexes(redis, first), await indexes(redis, second)] == before


async def test_rebuilding_brings_back_nothing_of_a_deleted_person(service, group, alice, ben):
    redis = service.store.redis
    await play_round(service, group, alice, ben)
    gone = (await known(service, ben)).id
    await feeding.forget(redis, gone)
    await redis.delete(keys.person(gone))
    assert await feeding.rebuild(redis) == 1
    assert await indexes(redis, gone) == ([], [], {}, {})
