from tests.witness.honest import PARTIES, play


async def test_honest_hands_raise_no_alarm_through_reloads_and_a_killed_worker():
    run = await play(40, 4, parties=PARTIES[:4], checks_between_kills=45, patience=120)
    assert run.alarms == []
    assert run.kills > 0
    assert len(run.hands["chinchiro"]) >= 40
    assert len(run.hands["zhuoji"]) >= 4
    assert run.outcomes["checked", "own"] > 20
    assert run.outcomes["partial", "watched"] > 0, "nobody had a second device"
    assert run.sights > run.outcomes.total()
    remarks = {reason for status, reason in run.outcomes if status not in ("checked", "cancelled")}
    assert remarks <= {"reveal", "unrevealed", "watched"}
