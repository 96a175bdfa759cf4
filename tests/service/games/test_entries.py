"""Pledges, reveals, cuts and seed words at both games' tables, and all that can happen during the wait."""

import json
from functools import partial

import pytest

from engine.fairness import pledge
from replays.format import chain
from replays.reading import read
from replays.verify import verify
from service.league import governing
from service.privacy.scrubbing import scrub_room
from service.records import archive
from service.records.hand_info import HandInfo, hand_address
from service.records.links import Links
from service.tables import recovery
from service.tables.messages import Post
from service.telegram.posts import waiting_clocks
from tests import commands
from tests.replays.forging import first


def entropy_of(person):
    return person.name.encode().hex().ljust(64, "0")


async def pledged(floor, *people):
    for person in people:
        commitment = (await floor.view()).hand.commitment
        await floor.do(person, commands.Pledge(pledge(commitment, entropy_of(person))))


async def revealed(floor, *people):
    for person in people:
        await floor.do(person, commands.Reveal(entropy_of(person)))


@pytest.fixture
async def people(floor):
    return [await floor.person(name) for name in ("Ann", "Ben", "Cy")]


@pytest.fixture
async def dice(floor, people):
    """A round that waits for Ann's and Ben's reveals."""
    await floor.open("chinchiro", people[0])
    await pledged(floor, *people[:2])
    for person in people[:2]:
        await floor.do(person, commands.Bet(10))
    await floor.do(people[0], commands.Deal())
    return (await floor.view()).hand


@pytest.fixture
async def tiles(floor, people):
    """A match's first hand, likewise."""
    await floor.match(*people, hands=4)
    await pledged(floor, *people[:2])
    for person in people:
        await floor.do(person, commands.Ready())
    return (await floor.view()).hand


async def test_the_dice_follow_the_last_reveal_at_once_and_the_lock_stands_for_every_line(
    floor, people, dice
):
    ann, ben, _ = people
    assert (await floor.view(ben)).hand.pledge == dice.lock.pledges[1]
    for person in (ann, ben):
        await floor.do(person, commands.Roll())
    await revealed(floor, ben, ben)
    assert (await floor.view()).hand.view.dealer.throws == ()
    await revealed(floor, ann)
    record = await floor.record(dice.id)
    assert (verify(record).revealed, verify(record).unrevealed) == ([0, 1], [])
    events = read(record).events
    assert chain(events[: first(events, "lock") + 1]).hex() == dice.lock.head
    assert {json.loads(line).get("at", floor.now) for line in events} == {floor.now}


async def test_a_missing_reveal_costs_two_seconds_and_is_shown(floor, people, dice):
    await revealed(floor, people[0])
    assert (await floor.view()).deadline is None
    assert await floor.wait() == 2000
    view = await floor.view()
    assert (view.hand.entry_open, view.hand.unrevealed) == (False, [1])
    assert (await floor.send(people[1], commands.Reveal(entropy_of(people[1])))).reason == "reveal_late"
    await floor.wait()
    assert verify(await floor.record(dice.id)).unrevealed == [1]


async def test_an_outage_gives_devices_their_time_again(floor, people, dice):
    floor.now += 60_000
    await floor.table_store.expire(floor.table, resumed_at=floor.now)
    await revealed(floor, *people[:2])
    assert (await floor.view()).hand.revealed == [0, 1]


async def test_whoever_has_seen_a_reveal_can_neither_change_a_stake_nor_call_the_round_off(
    floor, people, dice
):
    ann, ben, cy = people
    await revealed(floor, ann)
    for person, command in [
        (ben, commands.Bet(500)),
        (ben, commands.Withdraw()),
        (cy, commands.Bet(10)),
        (cy, commands.Bank()),
        (cy, commands.Entropy("last")),
        (ben, commands.Cut(1)),
        (cy, commands.Pledge("0" * 64)),
    ]:
        assert (await floor.send(person, command)).refused, command
    await floor.set("chinchiro.traditional", "on")
    await floor.govern(lambda transaction: governing.set_bar(transaction, ben.id, "tables", True))
    assert (await floor.do(ben, commands.Leave())).reason == "left_with_bet"
    assert (await floor.do(ann, commands.Close())).reason == "closing"
    await revealed(floor, ben)
    await floor.wait()
    verdict = verify(await floor.record(dice.id))
    assert (verdict.cancelled, verdict.revealed, (await floor.stored()).status) == (None, [0, 1], "closed")


async def test_a_banker_cannot_give_the_bank_back_during_the_wait(floor, people):
    ann, ben, _ = people
    await floor.set("chinchiro.traditional", "on")
    await floor.open("chinchiro", ann)
    await floor.do(ann, commands.Bank())
    await pledged(floor, ben)
    await floor.do(ben, commands.Bet(10))
    await floor.do(ann, commands.Deal())
    assert (await floor.send(ann, commands.PassBank())).reason == "betting_closed"
    await floor.do(ann, commands.Leave())
    assert (await floor.view()).hand.view.bank.seat == 0


@pytest.mark.drawn_seats
async def test_no_pause_vote_bar_or_leaving_undoes_a_deal_that_is_being_revealed(floor, people, tiles):
    ann, ben, cy = people
    await revealed(floor, ann)
    for command in (commands.Pause(), commands.Close()):
        assert (await floor.send(ann, command)).reason == "entries_locked"
    assert (await floor.send(cy, commands.Rematch())).refused
    await floor.govern(lambda transaction: governing.set_bar(transaction, cy.id, "tables", True))
    assert (await floor.do(ben, commands.Leave())).reason == "left_mid_hand"
    await revealed(floor, ben)
    view = await floor.view(ann)
    assert (view.hand.id, view.hand.entry_open, view.hand.seat) == (tiles.id, False, view.match.seat)
    assert [chair.name for chair in view.match.seats if chair.left] == ["Ben"]
    assert {view.hand.players[seat].name for seat in view.hand.revealed} == {"Ann", "Ben"}
    assert verify(await floor.record(await floor.play_hand(ann, cy))).valid
    await floor.books()


async def test_a_rollback_during_the_wait_is_called_a_late_cancellation(floor, people, tiles):
    await floor.store.transact(floor.room, partial(recovery.start_over, floor.flows, floor.table, "rollback"))
    assert verify(await floor.record(tiles.id)).cancelled_late
    assert [clock.kind for clock in (await floor.stored()).clocks.values()] == ["ready"]


@pytest.mark.drawn_seats
async def test_a_cut_says_ready_and_each_chat_keeps_its_own_tiles_when_the_seats_are_drawn(floor, people):
    await floor.match(*people, in_app=False)
    for place, person in enumerate(people, 1):
        await floor.do(person, commands.Cut(place), in_app=False)
    hand = (await floor.view()).hand
    assert (hand.entry_open, hand.lock) == (False, None)
    assert [hand.players[cut.seat].name for cut in hand.cuts] == ["Ann", "Ben", "Cy"]
    for sat_as, person in enumerate(people):
        post, own = Post(floor.table, hand.id, person.id, sat_as), (await floor.view(person)).hand

        def look(croupier, post=post):
            return floor.draw(croupier, post, "en", Links(None, "bot", False)), waiting_clocks(post, croupier)

        drawing, clocks = await floor.table_store.read(floor.table, look)
        assert list(clocks) == [own.seat] * bool(own.view.moves)
        assert ("Your turn" in drawing.html) == bool(own.view.moves)


async def test_a_second_device_is_told_that_the_first_has_pledged(floor, people):
    await floor.match(people[0])
    await pledged(floor, people[0], people[0])
    assert (await floor.send(people[0], commands.Pledge("0" * 64))).reason == "pledged_already"
    assert (await floor.send(people[1], commands.Pledge("0" * 64))).reason == "not_seated"
    assert (await floor.view()).hand.pledge is None


async def test_a_hand_that_the_release_opened_ends_in_its_own_format(floor, people, format_1):
    await floor.match(people[0])
    assert (await floor.send(people[0], commands.Pledge("0" * 64))).reason == "wrong_format"
    await floor.do(people[0], commands.Entropy("luck"))
    events = await floor.events(await floor.play_hand(people[0]))
    assert {"type": "entropy", "seat": 0, "text": "luck", "by": "player"} in events


@pytest.mark.redis
@pytest.mark.parametrize("while_running", [False, True])
async def test_erasure_takes_seed_words_and_the_salt_that_would_let_them_be_guessed(
    floor, people, while_running
):
    ann, ben, _ = people
    await floor.open("chinchiro", ann)
    hand = (await floor.stored()).hand
    await floor.do(ben, commands.Entropy("I am Ben"))
    if while_running:
        await scrub_room(floor.table_store, floor.room, ben)
    await floor.do(ann, commands.Entropy("lucky cat"))
    assert (await floor.view(ann)).hand.entropy == ["lucky cat"]
    await floor.do(ann, commands.BetAndRoll(10))
    if not while_running:
        hand_info = await archive.sealed(floor.redis, hand)
        assert [line.text for line in read(hand_info.record()).decoded_words()] == ["I am Ben", "lucky cat"]
        assert read(hand_info.record(named=False)).names == []
        await scrub_room(floor.table_store, floor.room, ben)
    stored = await floor.store.read(floor.room, lambda each: each.load(hand_address(hand), HandInfo))
    assert (stored.salt, read(stored.record()).decoded_words()) == (b"", [])
    assert verify(stored.record()).contributors == [0, 1]
