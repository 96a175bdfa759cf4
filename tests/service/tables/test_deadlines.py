"""Deadlines that another worker set."""

import pytest

from service.store import keys
from service.tables.deadlines import DeadlineRunner
from service.tasks import Tasks
from tests import commands
from tests.servers import eventually


@pytest.mark.parametrize(
    ("silence", "phase", "left"),
    [(3000, "rolling", None), (3001, "betting", 20_000)],
    ids=["death", "outage"],
)
async def test_an_overdue_clock_runs_out_unless_no_worker_was_there(floor, silence, phase, left):
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    await floor.do(ann, commands.Bet(10))
    floor.now += 600_000
    await floor.redis.set(keys.ALIVE, floor.now - silence)

    async def is_woken():
        return (await floor.stored()).due > floor.now

    async with Tasks() as tasks:
        tasks.spawn(DeadlineRunner(floor.table_store).run())
        await eventually(is_woken, patience=10)
    view = await floor.view()
    assert (view.hand.view.phase, view.deadline and view.deadline - floor.now) == (phase, left)
