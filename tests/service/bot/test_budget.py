"""How soon a chat may be written to."""

import pytest

from service.bot.budget import OVERALL_PER_SECOND, Budget, Window
from service.outbox import Urgency


@pytest.fixture
def budget(floor):
    overall = Window(1000, OVERALL_PER_SECOND)
    return lambda chat: Budget(floor.redis, floor.parlour.pace, chat, overall)


async def test_the_next_worker_goes_on_with_a_groups_minute_and_its_pause(floor, budget):
    first, successor, third = budget(-100), budget(-100), budget(-100)
    for _ in range(19):
        first.spend()
        floor.now += 1000
    await first.save()
    await successor.load()
    assert [successor.wait(urgency) for urgency in Urgency] == [0, 41.001, 43.001, 46.001]

    successor.pause(300)
    await successor.save()
    await third.load()
    assert third.wait(Urgency.PROMPT) == 300


@pytest.mark.parametrize(("sent", "allowed"), [(14, 4), (15, 3), (22, 2), (25, 1), (28, 0)])
async def test_beyond_the_overall_rate_refreshes_stop_first_and_prompts_last(budget, sent, allowed):
    for chat in range(1, sent + 1):
        budget(chat).spend()
    assert [urgency for urgency in Urgency if not budget(-100).wait(urgency)] == list(Urgency)[:allowed]
