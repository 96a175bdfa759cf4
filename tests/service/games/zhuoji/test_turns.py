"""Clocks, presets and secrecy within a mahjong hand."""

import random
import secrets
from collections import Counter
from types import SimpleNamespace
from unittest.mock import ANY

import msgspec
import pytest

from engine.zhuoji.events import Discard, Pass, Pong, Win
from service.games.zhuoji import turns
from service.records.links import Links
from service.store import job_queue
from service.tables.commands import Request
from service.tables.messages import Redraw
from tests import commands
from tests.harness import JOBS

DISCARDER = "147m147p23469s55m"
CAN_PONG = "369m258p258s3399p"
CANNOT_PONG = "369m258p2578s399p"
WAITS_ON_3P = "112244668899m3p"


@pytest.fixture
async def four(floor):
    return [await floor.person(name) for name in ("East", "South", "West", "North")]


async def deal(floor, four, **options):
    await floor.match(*four, **options)
    for person in four:
        await floor.do(person, commands.Ready(), **options)


async def play(floor, person, kind, tile=None, **options):
    moves = (await floor.view(person)).hand.view.moves
    move = next(
        move for move in moves if isinstance(move, kind) and tile in (None, getattr(move, "tile", None))
    )
    return await floor.do(person, commands.Choose(moves.index(move)), **options)


async def test_a_timeout_discards_the_drawn_tile_after_the_turn_and_the_bank(floor, four, stack_wall):
    stack_wall(DISCARDER, draws="3p")
    await deal(floor, four)
    assert await floor.wait() == 40_000
    assert (await floor.view()).hand.view.seats[0].river == ("3p",)


def test_one_rest_in_eight_is_a_decoy_and_the_secret_says_which():
    def rests(secret):
        croupier = SimpleNamespace(hand=SimpleNamespace(secret=secret))
        return [turns._rest_seconds(croupier, prompt) for prompt in range(8000)]

    lengths = Counter(rests(bytes(32)))
    assert set(lengths) == {1, 1.6, 2.2, 3}
    assert lengths[1] == pytest.approx(7000, abs=100)
    assert rests(bytes(32)) != rests(bytes(range(32)))


async def test_a_timeout_takes_a_win_that_is_on_offer(floor, four, stack_wall):
    stack_wall(DISCARDER, WAITS_ON_3P, draws="3p")
    await deal(floor, four)
    await play(floor, four[0], Discard, "3p")
    events = await floor.events(await floor.play_hand())
    assert {"type": "win", "seat": 1, "tile": "3p", "by": "clock", "at": ANY} in events


async def test_thinking_past_the_turn_spends_the_bank(floor, four, stack_wall):
    stack_wall(DISCARDER, draws="3p")
    await deal(floor, four)
    floor.now += 27_000
    await play(floor, four[0], Discard)
    assert (await floor.stored()).match.chairs[0].extra_time == 13_000


async def test_after_two_timeouts_the_computer_plays_until_the_owner_is_back(floor, stack_wall):
    stack_wall()
    ann = await floor.person("Ann")
    await floor.match(ann)
    await floor.do(ann, commands.Ready())
    waits = []
    while not (await floor.view()).match.seats[0].auto:
        waits.append(await floor.wait())
    assert len([wait for wait in waits if wait > 5000]) == 2
    while ((view := (await floor.view()).hand.view).phase, view.turn) != ("turn", 0):
        assert await floor.wait() <= 3000
    await floor.do(ann, commands.Auto(on=False))
    assert await floor.wait() >= 20_000


async def test_never_pong_passes_without_asking_but_a_win_is_still_offered(floor, four, stack_wall):
    stack_wall(DISCARDER, CAN_PONG, WAITS_ON_3P, draws="3p")
    await deal(floor, four)
    for person in four:
        await floor.do(person, commands.NeverPong(on=True))
    await play(floor, four[0], Discard, "3p")
    offered = [{type(move) for move in (await floor.view(person)).hand.view.moves} for person in four]
    assert offered == [set(), set(), {Win, Pass}, set()]


@pytest.mark.redis
async def test_a_restart_during_a_claim_keeps_the_claims_made(floor, four, stack_wall):
    stack_wall(DISCARDER, CAN_PONG, WAITS_ON_3P, draws="3p")
    await deal(floor, four)
    await play(floor, four[0], Discard, "3p")
    await play(floor, four[1], Pong)
    before = [await floor.view(person) for person in four]
    await floor.start()
    assert [await floor.view(person) for person in four] == before
    await play(floor, four[2], Pass)
    await floor.wait()
    assert [meld.tile for meld in (await floor.view()).hand.view.seats[1].melds] == ["3p"]


async def test_a_move_must_answer_the_prompt_on_the_table_from_its_own_seat(floor, four, stack_wall):
    stack_wall(DISCARDER, draws="3p")
    await deal(floor, four)
    hand = (await floor.view(four[0])).hand
    move = commands.Move(msgspec.to_builtins(hand.view.moves[0]))
    stale = Request(four[0], move, hand.id, hand.view.prompt - 1)
    assert (await floor.table_store.submit(floor.table, stale)).reason == "stale"
    assert (await floor.send(four[1], move)).reason == "nothing_to_answer"
    assert (await floor.send(await floor.person("Subscriber"), move)).reason == "not_seated"
    assert (await floor.send(four[0], commands.Move({**move.move, "by": "clock"}))).reason == "not_offered"
    await floor.do(four[0], move)


async def test_a_chat_players_clock_starts_on_delivery_or_after_thirty_seconds(floor, four, stack_wall):
    stack_wall(DISCARDER, draws="3p")
    await deal(floor, four, in_app=False)
    clock = (await floor.stored()).clocks[0]
    assert clock.due == floor.now + 70_000
    floor.now += 4000
    await floor.table_store.delivered(floor.table, {0: clock.set_at})
    assert (await floor.view(four[0])).deadline == floor.now + 40_000


async def test_after_an_outage_a_player_gets_a_fresh_clock(floor, four, stack_wall):
    stack_wall(DISCARDER, draws="3p")
    await deal(floor, four)
    floor.now += 600_000
    await floor.table_store.expire(floor.table, resumed_at=floor.now)
    view = await floor.view(four[0])
    assert (view.deadline, view.hand.view.seats[0].river) == (floor.now + 40_000, ())


@pytest.mark.redis
async def test_what_others_receive_does_not_depend_on_a_hidden_hand(floor, stack_wall, monkeypatch):
    """South can pong in one world and not in the other. Views, messages and timing must not differ."""

    async def observed(south, watchers):
        await floor.redis.flushall()
        chance = random.Random(7)
        monkeypatch.setattr(secrets, "token_bytes", lambda length: chance.randbytes(length))
        monkeypatch.setattr(secrets, "choice", chance.choice)
        floor.now = 1_800_000_000_000
        await floor.start()
        stack_wall(DISCARDER, south, "258m147p1479s679m", "123m4569p13678s8p", draws="3p2p")
        four = [await floor.person(name) for name in ("East", "South", "West", "North")]
        await deal(floor, four, in_app=False)
        seen = [await receives(floor, [four[seat] for seat in watchers])]
        await play(floor, four[0], Discard, "3p", in_app=False)
        seen.append(await receives(floor, [four[seat] for seat in watchers]))
        if south == CAN_PONG:
            await play(floor, four[1], Pass, in_app=False)
        seen.append(await receives(floor, [four[seat] for seat in watchers]))
        seen.append(await floor.wait())
        seen.append(await receives(floor, [four[seat] for seat in watchers]))
        return seen

    assert await observed(CAN_PONG, [0, 2, 3]) == await observed(CANNOT_PONG, [0, 2, 3])
    assert await observed(CAN_PONG, [1]) != await observed(CANNOT_PONG, [1])


async def receives(floor, watchers):
    """The socket views of these people and a spectator, and the messages now due to them and to the group."""
    views = [await floor.view(person) for person in (*watchers, None)]
    pending = await job_queue.pending(floor.redis, floor.room[0], JOBS)
    await job_queue.finish(floor.redis, pending)
    readers, messages = [None, *(person.id for person in watchers)], []
    for job in sorted((p.job for p in pending if isinstance(p.job, Redraw)), key=lambda job: job.name):
        if job.post.person in readers:
            links = Links("https://play.example.org", "oyako_bot", True)
            drawing = await floor.table_store.read(
                floor.table, lambda c, j=job, to=links: floor.draw(c, j.post, "en", to)
            )
            messages.append((job, drawing))
    return views, messages
