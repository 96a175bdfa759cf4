"""The hands that the release stored are in the public log."""

from replays.public_log.entries import SEALS, Kind
from service.operations.audit import audit
from service.operations.log_review import take_in_earlier_hands
from service.wiring import open_tables
from tests.games import REWARDS
from tests.service.public_log.hands import entries_in


async def test_every_earlier_hand_is_taken_in_once_in_order_of_time(redis):
    await open_tables(redis)
    await take_in_earlier_hands(redis)
    report, entries = await audit(redis, REWARDS), await entries_in(redis)
    assert report.differences == [] and report.records and report.running_hands
    assert sum(entry.kind == Kind.OPENED for entry in entries) == report.records + report.running_hands
    assert sum(entry.kind in SEALS for entry in entries) == report.records
    assert entries == sorted(entries, key=lambda entry: entry.at)
