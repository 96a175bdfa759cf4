"""How soon a chat may be written to."""

import random

import pytest

from service.tables.messages import Urgency
from service.telegram.rate_limits import ChatLimiter, OverallLimiter


@pytest.fixture
def limiter(floor):
    overall = OverallLimiter(floor.store.pace)
    return lambda chat: ChatLimiter(floor.redis, floor.store.pace, chat, overall)


def wait(floor, limiter, reserve):
    seconds = limiter.wait(Urgency.REPLY, reserve)
    floor.now += round(seconds * 1000)
    return seconds


async def test_a_group_keeps_to_its_rate_and_is_never_silent_for_more_than_four_seconds(floor, limiter):
    chat, times, chance = limiter(-100), [], random.Random(1)
    for _ in range(500):
        floor.now += chance.choice((0, 0, 0, 0, 500, 9000, 40_000))
        assert wait(floor, chat, 0) <= 4.001
        chat.spend()
        times.append(floor.now)
    assert 60_000 < min(later - earlier for earlier, later in zip(times, times[20:], strict=False)) < 61_000


async def test_a_table_that_takes_all_it_can_leaves_two_answers(floor, limiter):
    chat = limiter(-100)
    for _ in range(50):
        wait(floor, chat, 2)
        chat.spend()
    for _ in range(2):
        assert wait(floor, chat, 0) == 1
        chat.spend()


async def test_the_next_worker_goes_on_with_a_groups_minute_and_its_pause(floor, limiter):
    first, successor, third = limiter(-100), limiter(-100), limiter(-100)
    for _ in range(19):
        wait(floor, first, 0)
        first.spend()
    await first.save()
    await successor.load()
    assert successor.wait(Urgency.REPLY, 0) == first.wait(Urgency.REPLY, 0) > 1

    successor.pause(300)
    await successor.save()
    await third.load()
    assert third.wait(Urgency.PROMPT, 0) == 300


async def test_a_chat_is_heard_again_at_once_when_the_clock_goes_back(floor, limiter):
    for chat in range(1, 29):
        limiter(chat).spend()
    chat = limiter(-100)
    chat.spend()
    chat.pause(5)
    floor.now -= 3_600_000
    assert (chat.wait(Urgency.REPLY, 0), chat.ask(Urgency.REPLY)) == (5, 0)


@pytest.mark.parametrize(("sent", "allowed"), [(14, 4), (15, 3), (22, 2), (25, 1), (28, 0)])
async def test_beyond_the_overall_rate_refreshes_stop_first_and_prompts_last(limiter, sent, allowed):
    for chat in range(1, sent + 1):
        limiter(chat).spend()
    chat, passing = limiter(-100), []
    for urgency in Urgency:
        passing += [] if chat.ask(urgency) else [urgency]
        chat.give_back()
    assert passing == list(Urgency)[:allowed]


async def test_chats_that_ask_together_share_the_rate_and_go_in_their_order(floor, limiter):
    chats = [limiter(chat) for chat in range(1, 41)]
    assert [not chat.ask(Urgency.PROMPT) for chat in chats] == [True] * 28 + [False] * 12

    chats[28].wakeup.clear()
    chats[0].give_back()
    assert [chat for chat in chats[28:] if chat.wakeup.is_set()] == [chats[28]]
    assert [not chat.ask(Urgency.PROMPT) for chat in (chats[29], chats[28], chats[29])] == [
        False,
        True,
        False,
    ]

    for chat in chats[1:29]:
        chat.spend()
    assert chats[29].ask(Urgency.PROMPT) == 1.001
    floor.now += 1001
    assert not any(chat.ask(Urgency.PROMPT) for chat in chats[29:])


@pytest.mark.parametrize("speed", [1])
async def test_a_rush_of_chats_never_passes_telegrams_overall_rate(service, sandbox):
    crowd = [sandbox.person(f"Player {number}") for number in range(45)]
    chats = [sandbox.private(person) for person in crowd]
    for person, chat in zip(crowd, chats, strict=True):
        sandbox.say(person, chat, "/help")
    await sandbox.until(lambda: all(chat.bot_messages for chat in chats))
    assert not sandbox.failures
