"""The evening, short and sped up. How long answers take is judged only at real pace, by the benchmark."""

from tests.benchmarks.evening.scenario import run


async def test_a_busy_group_gets_every_answer_and_every_result_once_and_in_order():
    outcome = await run(minutes=1.5, round_seconds=4, with_app=True, speed=20)
    assert outcome.findings == []
    assert outcome.hands
    assert {"/top", "/settings", "a page of /settings"} <= outcome.waits.keys()
