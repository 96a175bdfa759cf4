"""Pausing a match, ending it early, playing without timers, and coming back."""

import pytest
from msgspec.structs import replace

from service.games.zhuoji.consent import PAUSE_SECONDS, VOTE_SECONDS
from service.games.zhuoji.timing import ABANDONED_SECONDS, READING_SECONDS
from service.tables import recovery
from service.tables.commands import Request
from tests import commands
from tests.service.tables.floor import best_index


async def dealt(floor, names="ABC", hands=4):
    """A match whose first hand is dealt, with computers in the other seats."""
    people = [await floor.person(name) for name in names]
    await floor.match(*people, hands=hands)
    for person in people:
        await floor.do(person, commands.Ready())
    return people


async def paused(floor, people):
    await floor.do(people[0], commands.Pause())
    for person in people[1:]:
        await floor.do(person, commands.Vote((await floor.view()).match.vote.number, agree=True))


async def log_text(floor):
    return await floor.table_store.read(floor.table, lambda croupier: croupier.log.text)


async def close_as_admin(floor, person):
    request = Request(person, commands.Close(), is_present=True, is_admin=True)
    return (await floor.table_store.submit(floor.table, request)).reason


async def test_a_pause_stops_every_clock_until_everybody_is_back(floor):
    people = await dealt(floor, "ABCD")
    mover = people[(await floor.view()).hand.view.turn]
    before, length = await log_text(floor), (await floor.view(mover)).deadline - floor.now
    await paused(floor, people)

    view = await floor.view(mover)
    assert (view.deadline, view.match.vote, view.match.pause.away) == (None, None, [0, 1, 2, 3])
    assert await floor.due() == view.match.pause.until == floor.now + PAUSE_SECONDS * 1000
    assert (await floor.send(mover, commands.Choose(0))).reason == "paused"
    floor.now += 500_000
    answers = [(await floor.do(person, commands.Resume())).reason for person in people[:1] + people]
    assert answers == [*["resume_waits"] * 4, "resumed"]
    assert await log_text(floor) == before
    assert (await floor.view(mover)).deadline == floor.now + length
    await floor.do(mover, commands.Choose(0))


@pytest.mark.redis
async def test_a_pause_outlasts_a_restart_and_a_rollback_and_ends_by_itself(floor):
    people = await dealt(floor)
    await paused(floor, people)
    pause = (await floor.view()).match.pause
    await floor.start()
    await floor.store.transact(
        floor.room, lambda t: recovery.start_over(floor.flows, floor.table, "rollback", t)
    )

    assert (await floor.view()).match.pause == pause
    assert await floor.wait() == PAUSE_SECONDS * 1000
    assert (await floor.view()).match.pause is None
    await floor.play_hand(*people)
    assert (await floor.view()).match.played == 1


async def test_one_no_ends_a_vote_and_nobody_can_ask_for_ever(floor):
    ann, bo, cy = await dealt(floor)
    for number, motion in enumerate((commands.Pause(), commands.Close(), commands.Pause()), 1):
        await floor.do(ann, motion)
        await floor.do(bo, commands.Vote(number, agree=True))
        assert (await floor.send(cy, commands.Vote(number - 1, agree=False))).reason == "vote_over"
        await floor.do(cy, commands.Vote(number, agree=False))
        match = (await floor.view()).match
        assert (match.vote, match.pause, match.closing, match.declined) == (None, None, False, 2)
    assert (await floor.send(ann, commands.Pause())).reason == "asked_enough"
    await floor.play_hand(ann, bo, cy)
    assert (await floor.do(ann, commands.Pause())).reason == "asked_pause"


async def test_a_pause_in_a_claim_window_looks_the_same_whether_or_not_anybody_can_claim(floor):
    people, seen = await dealt(floor, "ABCD", hands=24), {}
    while len(seen) < 2:
        views = [await floor.view(person) for person in people]
        asked = [seat for seat, view in enumerate(views) if view.hand.view.moves]
        if views[0].hand.view.phase == "claims" and bool(asked) not in seen:
            written = len(floor.store.writes)
            await paused(floor, people)
            public = await floor.view()
            jobs = [key for _, key, _ in floor.store.writes[written:] if "outbox" in key]
            pause = replace(public.match.pause, until=public.match.pause.until - floor.now)
            clocks = list((await floor.stored()).clocks)
            for person in people:
                await floor.do(person, commands.Resume())
            after = await floor.view()
            seen[bool(asked)] = (
                pause,
                public.deadline,
                clocks,
                len(jobs),
                after.deadline,
                after.hand.view.phase,
            )
        elif views[0].hand.entry_open:
            for person in people:
                await floor.do(person, commands.Ready())
        elif asked:
            view = views[asked[0]].hand.view
            await floor.do(people[asked[0]], commands.Choose(best_index(view, view.moves)))
        else:
            await floor.wait()
    assert seen[True] == seen[False]


async def test_a_host_or_admin_who_has_played_needs_a_vote_and_the_dealt_hand_is_played_out(floor):
    ann, bo, cy = await dealt(floor)
    assert await close_as_admin(floor, ann) == "asked_end"
    await floor.do(bo, commands.Close())
    vote = (await floor.view()).match.vote
    assert (vote.motion, vote.agreed, vote.waiting) == ("end", [0, 1], [2])

    assert await floor.wait() == VOTE_SECONDS * 1000
    assert (await floor.view()).match.closing
    events = await floor.events(await floor.play_hand(ann, bo, cy))
    view = await floor.view()
    assert (view.status, view.closed_reason, view.match.played) == ("closed", "vote", 1)
    assert "settled" in {event["type"] for event in events}
    assert not any(member.held for member in (await floor.books()).values())


async def test_between_hands_a_vote_ends_even_a_paused_match_at_once(floor):
    ann, bo = people = await dealt(floor, "AB")
    await floor.play_hand(ann, bo)
    await paused(floor, people)
    await floor.do(bo, commands.Close())
    await floor.do(ann, commands.Vote(2, agree=False))
    assert (await floor.view()).match.pause
    await floor.do(bo, commands.Close())
    await floor.do(ann, commands.Vote(3, agree=True))
    view = await floor.view()
    assert (view.closed_reason, view.match.played, view.match.pause) == ("vote", 1, None)
    assert not any(member.held for member in (await floor.books()).values())


async def test_leaving_is_no_way_round_the_vote_but_an_outside_admin_needs_none(floor):
    ann, bo, cy = await dealt(floor)
    await floor.do(ann, commands.Leave())
    assert await close_as_admin(floor, ann) == "players_decide"
    assert (await floor.send(await floor.person("Di"), commands.Close())).reason == "players_decide"
    await paused(floor, [bo, cy])
    assert await close_as_admin(floor, await floor.person("Ed")) == "closing"
    assert (await floor.view()).match.pause is None


async def test_whoever_leaves_is_no_longer_waited_for(floor):
    ann, bo = await dealt(floor, "AB")
    await floor.do(ann, commands.Pause())
    await floor.do(bo, commands.Leave())
    assert (await floor.view()).match.pause.away == [0]
    await floor.do(ann, commands.Leave())
    assert (await floor.view()).match.pause is None


@pytest.mark.parametrize("are_ready", [False, True])
async def test_without_timers_nobody_is_hurried_yet_an_abandoned_table_ends(floor, are_ready):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.set("untimed", "on")
    await floor.match(ann, bo, hands=24)
    for person in (ann, bo) * are_ready:
        await floor.do(person, commands.Ready())
    waits = []
    while (await floor.stored()).is_open:
        assert [(await floor.view(person)).deadline for person in (ann, bo)] == [None, None]
        waits.append(await floor.wait() // 1000)

    view = await floor.view()
    # A computer may win the first hand before one of them has been asked anything.
    assert view.closed_reason == "unattended" and view.match.played <= 1 + are_ready
    rest = 3  # The longest that a discard lies, which a claim's clock runs through.
    long = [seconds for seconds in waits if seconds > rest and seconds != READING_SECONDS]
    assert min(long) >= ABANDONED_SECONDS - rest
    assert len(long) <= (2 if are_ready else 1)
    assert not any(member.held for member in (await floor.books()).values())


async def test_somebody_who_left_in_mid_hand_takes_their_tiles_back(floor):
    ann, bo = await dealt(floor, "AB")
    await floor.do(bo, commands.Leave())
    assert (await floor.view(bo)).match.comeback == "offered"
    assert [(await floor.do(bo, commands.Join())).reason for _ in range(2)] == ["came_back"] * 2
    chair = (await floor.view()).match.seats[1]
    assert (chair.name, chair.left, chair.auto) == ("B", False, False)
    await floor.play_hand(ann, bo)
    assert (await floor.view(bo)).hand.seat == 1


async def test_somebody_who_was_replaced_is_back_for_the_next_hand_and_the_totals_sum_to_zero(floor):
    ann, *_, di = people = await dealt(floor, "ABCD")
    await floor.play_hand(*people)
    await floor.do(di, commands.Leave())
    for person in people[:3]:
        await floor.do(person, commands.Ready())
    assert (await floor.do(di, commands.Resume())).reason == "coming_back"
    assert (await floor.view(di)).match.comeback == "waiting"
    await floor.play_hand(*people[:3])
    assert (await floor.view(di)).hand.seat == 3
    for _ in range(2):
        await floor.play_hand(*people)

    match = (await floor.view(ann)).match
    assert (await floor.stored()).opponents == "people"
    assert sum(row.total for row in match.standings) == 0
    assert {row.name: row.total for row in match.standings if row.name} == {
        person.name: await floor.winnings(person) for person in people
    }
    assert [hand is not None for hand in match.scorecard.tallies[3].hands] == [True, False, True, True]


async def test_a_hand_is_opened_again_for_somebody_only_once(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    answers = []
    for _ in range(2):
        await floor.do(bo, commands.Leave())
        answers.append((await floor.do(bo, commands.Join())).reason)
    assert answers == ["came_back", "coming_back"]

    first = floor.table
    await floor.open("zhuoji", bo, is_new=True)
    floor.table = first
    await floor.play_hand(ann)
    assert (await floor.view(bo)).match.seat is None
    answer = await floor.send(bo, commands.Join())
    assert (answer.reason, answer.details) == ("already_playing", {"number": 2})


async def test_two_people_cannot_put_off_the_deal_by_coming_and_going_in_turn(floor):
    ann, bo, cy = [await floor.person(name) for name in "ABC"]
    await floor.match(ann, bo, cy, hands=4)
    for person in (bo, cy, bo, cy):
        await floor.do(person, commands.Leave())
        await floor.do(person, commands.Join())
    assert [(await floor.view(person)).match.comeback for person in (bo, cy)] == ["waiting", "waiting"]

    await floor.play_hand(ann)
    assert set((await floor.stored()).seated) == {ann.id, bo.id, cy.id}


async def test_no_hand_is_dealt_to_the_absent_for_somebody_who_then_cannot_come_back(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.set("untimed", "on")
    await floor.match(ann, bo, hands=4)
    await floor.do(bo, commands.Leave())
    await floor.wait()
    assert (await floor.do(bo, commands.Join())).reason == "coming_back"
    await floor.table_store.dismiss(floor.room, bo)

    await floor.play_hand()
    view = await floor.view()
    assert (view.closed_reason, view.match.played) == ("unattended", 1)


async def test_who_plays_by_chat_is_known_at_a_rematch_and_forgotten_once_they_are_given_up_on(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.set("untimed", "on")
    await floor.match(ann, bo)
    await floor.play_hand(ann, bo)
    await floor.do(ann, commands.Rematch())
    floor.table = (await floor.do(bo, commands.Rematch(), in_app=False)).details["table"]
    assert (await floor.view()).in_chat == [bo.id]

    await floor.wait()
    assert (await floor.view()).in_chat == []
