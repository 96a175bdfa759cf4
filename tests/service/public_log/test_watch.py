"""`oyako watch` against honest servers, and against those that drop a hand or show two histories."""

import asyncio
import json
import re
from pathlib import Path

import msgspec
import pytest

from replays.public_log import merkle
from replays.public_log.checkpoints import open_checkpoint
from replays.public_log.entries import Entry, Kind
from replays.public_log.forks import is_proven
from service.cli import watch as command
from service.cli.watching.remote import server_of
from service.cli.watching.state import Finding
from service.pace import Pace
from service.public_log import keys
from service.public_log.tree import Tree, TreeHead
from service.store import keys as store_keys
from service.store.answer import done
from tests.service.public_log.hands import HOUR, made_up, many, play, snapshot


def evidence(output):
    files = re.findall("The evidence is in (.+)", output)
    return [msgspec.json.decode(Path(file).read_bytes(), type=Finding) for file in files]


@pytest.fixture
def later(monkeypatch, floor):
    """Moves the watcher's clock and the tables'."""

    def move(hours):
        floor.now += round(hours * HOUR)

    monkeypatch.setattr(command, "Pace", lambda: Pace(now=lambda: floor.now))
    return move


async def test_an_honest_server_raises_no_alarm_through_growth_and_a_new_key(floor, house, ann, watch):
    assert await watch() == (0, "Entries checked: 0. Hands not yet sealed: 0. No fault found.\n")
    await play(floor, ann, 2)
    await house.log.take_queued()
    assert await watch() == (0, "Entries checked: 5. Hands not yet sealed: 1. No fault found.\n")
    first_key = floor.keyring.signer.public_key
    await house.log.append(many(range(300), floor.now))
    await floor.keyring.rotate(floor.now)
    status, output = await watch()
    assert status == 0 and "Entries checked: 605." in output and floor.keyring.signer.public_key in output
    for _ in range(2):
        status, output = await watch("--key", first_key)
        assert status == 1 and "isn't signed with a key that you gave" in output
        await watch("--key", first_key, "--accept")
    assert (await watch("--key", floor.keyring.signer.public_key))[0] == 0


async def test_a_server_that_drops_a_hand_is_caught_with_the_proof_that_it_opened_it(
    floor, house, ann, watch, later
):
    await floor.open("chinchiro", ann)
    dropped = (await floor.view(ann)).hand

    def drop(transaction):
        croupier = floor.flows.edit(transaction, floor.table)
        transaction.write("DEL", store_keys.log(dropped.id))
        croupier.table.hand, croupier.table.number = None, 0
        floor.flows.of(croupier).resume(croupier, was_sealed=False)
        croupier.schedule()
        return done()

    await floor.store.transact(floor.room, drop)
    for _ in range(13):
        later(1)
        await play(floor, ann)
    await house.log.take_queued()

    status, output = await watch()
    assert status == 1 and f"{dropped.commitment} was opened and never sealed" in output
    ((finding),) = evidence(output)
    checkpoint, (proven,) = (
        open_checkpoint(finding.checkpoint, await floor.keyring.trusted()),
        finding.entries,
    )
    assert merkle.is_included(proven.entry, proven.index, checkpoint.size, checkpoint.root, proven.proof)
    assert Entry.decode(proven.entry).subject.hex() == dropped.commitment
    assert [(await watch(*words))[0] for words in ([], ["--accept"], [])] == [1, 0, 0]


async def test_an_outage_or_a_long_pause_is_no_dropped_hand_but_a_quiet_day_of_service_is(
    floor, house, watch, later
):
    opened, sealed = made_up(0, floor.now)
    await house.log.append([opened])
    later(24 * 30)  # Switched off.
    await house.log.append(made_up(1, floor.now))
    assert (await watch())[0] == 0
    house.obstacles = ["disk"]
    for _ in range(13):
        later(1)
        assert (await watch())[0] == 0
    house.obstacles, statuses = [], []
    for _ in range(11):
        later(1)
        statuses.append((await watch())[0])
    assert statuses == [0] * 10 + [1]
    await house.log.append([sealed])
    assert (await watch())[0] == 0


async def test_a_server_that_plays_on_cannot_plead_an_outage(floor, house, watch, later):
    began, statuses, house.obstacles = floor.now, [], ["disk"]
    await house.log.append(made_up(0, began)[:1])
    for number in range(1, 4):
        later(1)
        await house.log.append(made_up(number, began))
        statuses.append((await watch("--patience", "2.5"))[0])
    assert statuses == [0, 0, 1]


@pytest.mark.parametrize("is_reopened", [False, True])
async def test_a_hand_that_is_sealed_twice_is_caught(floor, house, watch, is_reopened):
    opened, sealed = made_up(0)
    await house.log.append([opened, sealed])
    assert (await watch())[0] == 0
    other = sealed._replace(kind=Kind.CANCELLED, detail=bytes(32))
    await (await Tree.latest(floor.redis)).append([opened] * is_reopened + [other])
    status, output = await watch()
    assert status == 1 and "was sealed twice" in output
    assert [each.entry for each in evidence(output)[-1].entries] == [sealed.encode(), other.encode()]


async def two_histories(floor, house, ann, rounds):
    """Plays a round, and then `rounds` in its place without a word. Returns the first one's record."""
    await floor.open("chinchiro", ann)
    put_back = await snapshot(floor.redis)
    record = await house.download(await play(floor, ann))
    yield record
    await put_back()
    floor.store.drop_snapshots()
    house.log._known = TreeHead()
    if rounds:
        await play(floor, ann, rounds)
    await house.log.take_queued()
    yield record


@pytest.mark.parametrize("rounds", [0, 1, 3])
async def test_a_server_that_shows_one_watcher_two_histories_is_caught(floor, house, ann, watch, rounds):
    cheating = two_histories(floor, house, ann, rounds)
    await anext(cheating)
    assert (await watch())[0] == 0
    await anext(cheating)
    status, output = await watch()
    (finding,) = evidence(output)
    assert status == 1 and output.startswith("A fork: ") and output.count("    — oyako/") == 2
    assert is_proven(finding.fork, await floor.keyring.trusted()) == bool(rounds)
    assert not is_proven(finding.fork, ["00" * 32])
    assert [(await watch(*words))[0] for words in ([], ["--accept"], [])] == [1, 0, 0]


async def test_a_server_that_shows_a_player_and_a_watcher_different_histories_is_caught(
    floor, house, ann, watch, tmp_path
):
    cheating, file = two_histories(floor, house, ann, 2), tmp_path / "hand.jsonl"
    file.write_bytes(await anext(cheating))
    status, output = await watch("--compare", file, "--state", tmp_path / "first")
    assert status == 0 and "extends the compared checkpoint" in output
    await anext(cheating)
    assert (await watch())[0] == 0
    status, output = await watch("--compare", file)
    assert status == 1 and is_proven(evidence(output)[0].fork, await floor.keyring.trusted())


async def test_entries_that_are_not_the_checkpoints_are_caught_and_never_remembered(floor, house, watch):
    await house.log.append(many(range(3)))
    put_back = await snapshot(floor.redis)
    await floor.redis.setrange(keys.tile(0, 0), 20, b"xx")
    status, output = await watch()
    assert status == 1 and "entries don't give the root" in output
    await put_back()
    assert "Entries checked: 6. Hands not yet sealed: 0." in (await watch("--accept"))[1]


async def test_without_once_it_follows_until_there_is_a_fault(oyako, house):
    watching = asyncio.create_task(oyako("watch", house.origin, "--every", 0.02))
    await house.log.append(made_up(0))
    await asyncio.sleep(0.3)
    assert not watching.done()
    await house.log.append(made_up(1)[1:])
    status, output = await watching
    assert status == 1 and "has ended, but was never opened" in output


async def test_what_cannot_be_read_is_no_fault(oyako, house, watch, tmp_path):
    (junk := tmp_path / "junk").write_text(json.dumps({"checkpoint": "none"}))
    assert await watch("--compare", junk) == (2, f"oyako: {junk} holds no checkpoint\n")
    assert "can't keep the watcher's state" in (await watch("--state", junk))[1]
    status, output = await oyako("watch", house.origin + "/elsewhere", "--once")
    assert status == 2 and "answered 404" in output
    assert (await oyako("watch", "ftp://x", "--once"))[0] == 2


@pytest.mark.parametrize("end", ["", "/", "/log/", "/log/checkpoint", "/r/abc?step=2"])
def test_any_address_on_the_server_will_do(end):
    assert (
        server_of(f"Oyako.example{end}")
        == server_of(f"https://oyako.example{end}")
        == "https://oyako.example"
    )
