"""Proofs in downloads, through rotations, revocations and restores."""

import json
from functools import partial

import pytest

from replays.format import chain, encode, join
from replays.public_log.checkpoints import Checkpoint
from replays.public_log.entries import Kind
from replays.public_log.inclusion import Inclusion
from replays.public_log.merkle import leaf_hash
from replays.verify import verify
from service.cli import revoke_key
from service.operations.backups import tombstones
from service.operations.redo import redo_tombstones
from service.records import archive
from service.records.keyring import Keyring
from service.records.proofs import entries_of
from service.store import keys
from tests import commands
from tests.games import audit
from tests.replays.forging import SAMPLES
from tests.service.operations.playing import play_round
from tests.service.public_log.hands import entries_in, log_of, many, play, snapshot


@pytest.fixture
def with_keys(oyako, house, tmp_path):
    """`oyako verify --key` with the server's list as it is now."""

    async def run(record):
        (tmp_path / "keys.json").write_bytes((await house.get("/keys.json")).data)
        (tmp_path / "hand.jsonl").write_bytes(record)
        return await oyako("verify", "hand.jsonl", "--key", "keys.json")

    return run


@pytest.fixture
def operate(oyako, redis_url, tmp_path):
    (tmp_path / "oyako-data").mkdir()
    return lambda *words: oyako(*words, "--redis-url", redis_url)


async def forged(floor, house, ann):
    """What a thief can make with the current key: a hand that never was, in a log of their own."""
    put_back = await snapshot(floor.redis)
    hand_info = await archive.sealed(floor.redis, await play(floor, ann))
    await put_back()
    floor.store.drop_snapshots()
    signer, root = floor.keyring.signer, leaf_hash(entries_of(hand_info)[1].encode())
    note = Checkpoint(house.proofs.origin, 1, root).signed(signer)
    return hand_info.record() + join([encode(Inclusion(0, [], note, signer.public_key))])


async def test_a_download_carries_its_proof_and_a_changed_proof_fails(floor, house, ann, with_keys):
    record = await house.download(await play(floor, ann, 3))
    status, output = await with_keys(record)
    assert status == 0 and "The hand is in the public log" in output
    *lines, last = record.splitlines()
    proof = json.loads(last)
    for change in (
        {"index": proof["index"] - 1},
        {"index": -1},
        {"proof": proof["proof"][1:]},
        {"checkpoint": proof["checkpoint"].replace("\n7\n", "\n8\n")},
        {"key": "00" * 32},
        {"more": 1},
    ):
        changed = join([*lines, json.dumps(proof | change).encode()])
        assert (verify(changed).failure.name, verify(changed).failure.event) == ("log", len(lines) + 1)
    assert (await with_keys(changed))[0] == 1
    assert (await house.verdict(changed))[0] == "invalid"


async def test_a_retired_key_counts_only_with_a_proof_under_the_current_one(floor, house, ann, with_keys):
    hand = await play(floor, ann)
    saved, fake = await house.download(hand), await forged(floor, house, ann)
    await floor.keyring.rotate(floor.now)
    for record in (fake, saved):
        status, output = await with_keys(record)
        assert status == 1 and "signed with a retired key" in output
    assert (await with_keys(await house.download(hand)))[0] == 0
    assert await house.verdict(saved) == ("valid", "this_server")
    assert await house.verdict(fake) == ("unconfirmed", "retired")


async def test_after_a_revocation_only_what_the_log_held_passes(floor, house, ann, operate, with_keys, oyako):
    hand, stolen = await play(floor, ann), floor.keyring.signer.public_key
    saved, fake = await floor.record(hand), await forged(floor, house, ann)
    assert (await with_keys(fake))[0] == 0

    status, output = await operate("revoke-key")
    assert status == 0 and f"Revoked: {stolen}" in output and "first 3 entries" in output
    assert (await entries_in(floor.redis))[3].fact == bytes([Kind.REVOKED]) + bytes.fromhex(stolen)
    assert floor.keyring.signer.public_key == stolen
    late = await play(floor, ann)  # As if the thief could also write in Redis.
    await floor.keyring.refresh()

    assert await house.verdict(saved) == ("valid", "this_server")
    assert (await with_keys(await house.download(hand)))[0] == 0
    for record in (fake, await house.download(late)):
        assert await house.verdict(record) == ("unconfirmed", "revoked")
        status, output = await with_keys(record)
        assert status == 1 and "signed with a key that was revoked" in output
    for each, expected in ((hand, 0), (late, 1)):
        link = f"{house.origin}/r/{(await archive.sealed(floor.redis, each)).link()}"
        assert [(await oyako("verify", link, *key))[0] for key in ([], ["--key", stolen])] == [expected] * 2
    assert "first 3 entries" in (await operate("revoke-key", stolen.upper()))[1]
    assert (await operate("revoke-key", "ab" * 32))[0] == 2


async def test_a_serving_worker_takes_up_a_revocation_and_the_chat_says_so(
    service, sandbox, group, alice, operate, monkeypatch
):
    monkeypatch.setattr(revoke_key, "TAKE_UP_SECONDS", 0.1)
    genuine = (await service.get(await play_round(service, sandbox, group, alice) + ".jsonl")).data
    *events, _seal = (
        (SAMPLES / "chinchiro-cancelled.jsonl").read_bytes().split(b'{"type":"name"')[0].splitlines()
    )
    fake = join([*events, encode(service.keyring.signer.seal(chain(events)))])
    assert (await operate("revoke-key"))[0] == 0
    chat = sandbox.private(alice)
    for record, words in ((fake, "a key that was revoked"), (genuine, "It was signed by this server.")):
        sandbox.send_file(alice, chat, "hand.jsonl", record, caption="/verify")
        await sandbox.until(partial(chat.find, words))


async def test_neither_a_rollback_nor_a_restore_undoes_a_revocation(floor, house, ann, operate, tmp_path):
    await play(floor, ann)
    stolen, older = floor.keyring.signer.public_key, await floor.redis.get(keys.KEYRING)
    await operate("backup", "saved")
    await operate("revoke-key")
    await floor.redis.set(keys.KEYRING, older)
    await redo_tombstones(floor.store, floor.keyring, [tmp_path / "oyako-data"])
    assert floor.keyring.revoked_from(stolen) == 3 and floor.keyring.signer.public_key != stolen

    await floor.redis.flushall()
    assert (await operate("restore", "saved"))[0] == 0
    assert (await Keyring.open(floor.redis, 0)).revoked_from(stolen) == 3
    assert Kind.REVOKED in [entry.kind for entry in await entries_in(floor.redis)]


async def test_a_move_to_another_machine_keeps_the_log_whole_under_a_new_key(
    floor, house, ann, operate, watch, with_keys
):
    await house.log.append(many(range(300)))
    hand, first_key = await play(floor, ann), floor.keyring.signer.public_key
    await floor.do(ann, commands.Close())
    await house.log.take_queued()
    assert (await watch())[0] == 0
    before = await entries_in(floor.redis)
    await operate("backup", "saved")
    await floor.redis.flushall()
    status, output = await operate("restore", "saved")
    assert status == 0 and "has forked" not in output

    await floor.keyring.refresh()
    after = await entries_in(floor.redis)
    assert floor.keyring.signer.public_key != first_key
    assert (after[: len(before)], after[len(before)].kind) == (before, Kind.RESTORED)
    assert (await with_keys(await house.download(hand)))[0] == 0
    assert "A fork" not in (await watch())[1]


@pytest.mark.parametrize("is_known", [True, False])
async def test_a_restore_that_forks_the_log_is_reported_and_the_service_goes_on(
    floor, house, ann, operate, watch, is_known
):
    await house.download(await play(floor, ann))
    await operate("backup", "saved")
    lost = await house.download(await play(floor, ann, 2))
    assert (await watch())[0] == 0
    if not is_known:
        await floor.redis.flushall()
    status, output = await operate("restore", "saved", "--replace")
    assert status == 0
    assert ("has forked: it had 7 entries" if is_known else "this restore forks the public log") in output

    await floor.start()
    house.proofs.log, house.proofs._keyring = log_of(floor.redis), floor.keyring
    await play(floor, ann, 2)
    await house.proofs.log.take_queued()
    status, output = await watch()
    assert status == 1 and "A fork: " in output and ("admits a fork" in output) == is_known
    assert "opened and never sealed, and the server says that it has lost it" in output
    assert await house.verdict(lost) == (
        ("conflicting", "this_server_forked") if is_known else ("unconfirmed", "retired")
    )
    assert [(await watch(*words))[0] for words in (["--accept"], [])] == [0, 0]
    assert (await audit(floor.redis)).differences == []
    assert (await tombstones.in_redis(floor.redis)).log_head.size == len(await entries_in(floor.redis))
