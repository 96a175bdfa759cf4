"""The public log as others read it: Go's `sumdb` packages, and the page's own module in Node."""

import asyncio
import json
import shutil
from asyncio.subprocess import PIPE
from pathlib import Path

import msgspec
import pytest

from replays.public_log.entries import Entry, Kind
from replays.public_log.forks import Fork, is_proven
from replays.public_log.tiles import WIDTH
from service.public_log.tree import Tree, TreeHead
from tests.service.public_log.hands import made_up, many, play, snapshot

HERE = Path(__file__).parent


async def answer(house, path):
    return json.loads((await house.get(path)).data)


@pytest.mark.skipif(not shutil.which("apt-get"), reason="`./run test` gets Go's packages from Debian")
async def test_go_accepts_the_checkpoint_every_tile_and_the_proofs(floor, house, ann, tmp_path):
    earlier, hands = [], 0
    for size in (2, 6, 254, WIDTH, WIDTH + 2, 2 * WIDTH, WIDTH**2, WIDTH**2 + WIDTH + 6):
        await (await Tree.latest(floor.redis)).append(many(range(hands, size // 2)))
        earlier.append((size, (await house.get("/log/checkpoint")).data.decode()))
        hands = size // 2
    commitments = [json.loads((await house.download(await play(floor, ann))).splitlines()[0])["commitment"]]
    commitments += [made_up(number)[0].subject.hex() for number in (0, 127, 128, WIDTH**2 // 2 - 1)]
    claims = {"inclusions": [], "consistencies": []}
    for commitment in commitments:
        claims["inclusions"] += (await answer(house, f"/log/hand/{commitment}"))["entries"]
    for size, note in earlier:
        proof = (await answer(house, f"/log/consistency?from={size}"))["from"][str(size)]["proof"]
        claims["consistencies"].append({"checkpoint": note, "proof": proof})
    assert len(claims["inclusions"]) == 10

    building = await asyncio.create_subprocess_exec(
        "env", "CGO_ENABLED=0", "go-with-sumdb", "build", "-o", tmp_path / "client", HERE / "client.go"
    )
    assert await building.wait() == 0

    async def go(verifier):
        arguments = tmp_path / "client", f"{house.origin}/log/", verifier
        client = await asyncio.create_subprocess_exec(*arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        return b"".join(await client.communicate(json.dumps(claims).encode())).decode()

    (first,) = (await answer(house, "/keys.json"))["keys"]
    assert await go(first["verifier"]) == f"{2 * hands + 3}\n"
    await floor.keyring.rotate(floor.now)
    assert "no verifiable signatures" in await go(first["verifier"])


async def test_tiles_are_served_only_under_their_own_names(house):
    await house.log.append(many(range(130)))
    checkpoint = await house.get("/log/checkpoint")
    assert checkpoint.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert checkpoint.headers["Cache-Control"] == "no-store"
    for path, length in (("0/000", 8192), ("0/000.p/3", 96), ("0/001.p/4", 128), ("1/000.p/1", 32)):
        tile = await house.get(f"/log/tile/{path}")
        assert (len(tile.data), tile.headers["Content-Type"]) == (length, "application/octet-stream")
        assert "immutable" in tile.headers["Cache-Control"]
    absent = (
        "0/001 0/001.p/5 0/000.p/0 0/000.p/256 0/000.p/300 0/000.p/03 00/000 0/0 0/x000/000 2/000.p/1 64/000"
    )
    for path in (*absent.split(), "entries/001", "entries/002.p/1", "0/" + "x999/" * 50 + "000"):
        assert (await house.get(f"/log/tile/{path}")).status == 404, path
    for query in ("from=-1", "from=x", "from=" + "9" * 99, "from=1&" * 5):
        assert (await house.get(f"/log/consistency?{query}")).status == 400


@pytest.fixture
async def device(house):
    node = await asyncio.create_subprocess_exec(
        "node", HERE / "device.mjs", house.origin, stdin=PIPE, stdout=PIPE
    )

    async def ask(call, record=b"", **values):
        node.stdin.write(json.dumps({"call": call, "record": record.decode(), **values}).encode() + b"\n")
        return json.loads(await node.stdout.readline())

    yield ask
    node.stdin.close()
    await node.wait()


async def test_a_device_follows_the_log_and_keeps_the_evidence_of_a_fork(floor, house, ann, device):
    passed = {"status": "passed"}
    await house.log.append([Entry(Kind.RESTORED, floor.now, bytes(32))])  # It excuses no later fork.
    assert await device("followLog") == passed
    for added in (0, 1, 2, 3, 120, 0, 300):
        await house.log.append(many(range(1000 * added, 1001 * added)))
        record = await house.download(await play(floor, ann))
        assert [await device(call, record) for call in ("checkInclusion", "followLog")] == [passed] * 2
        await floor.keyring.rotate(floor.now)
    changed = record.replace(b'"index":', b'"index":1')
    assert await device("checkInclusion", changed) == {"status": "failed"}
    assert await device("checkInclusion", record.rsplit(b"\n", 2)[0]) == {"status": "skipped"}

    put_back = await snapshot(floor.redis)
    lost = await house.download(await play(floor, ann))
    assert await device("followLog", lost) == passed
    await put_back()
    floor.store.drop_snapshots()
    house.log._known = TreeHead()
    record = await house.download(await play(floor, ann, 2))
    followed = await device("followLog", record)
    assert (followed["status"], followed["fork"]["admitted"]) == ("failed", False)
    assert is_proven(msgspec.convert(followed["fork"], Fork), await floor.keyring.trusted())
    assert await device("followLog", record) == passed
    assert (await device("followLog", lost))["status"] == "failed"
    assert await device("keptForks") == [followed["fork"]]
