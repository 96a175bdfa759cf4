"""What a socket is given to keep, and that none of it can be turned against an honest house."""

import json

import msgspec
import pytest

from replays.acknowledgements import acknowledge
from replays.evidence import judge
from replays.public_log.checkpoints import Checkpoint
from replays.reading import Unreadable
from replays.signing import Signer
from service.cli import main
from service.store import keys
from tests.harness import TableSocket
from tests.replays.forging import cheapened, signed_by


@pytest.fixture
def speed():
    return 1


class Keeper(TableSocket):
    async def receive(self):
        message = await super().receive()
        self.kept += message.get("acknowledgements", [])
        self.kept += filter(None, [message.get("acknowledgement")])
        return message

    @property
    def latest(self):
        return json.loads(self.kept[-1]["text"])


@pytest.fixture
async def keeper(service, alice):
    keeper = Keeper(await service.http.ws_connect(f"{service.origin}/api/socket"))
    keeper.token, keeper.kept = await service.sign_in(alice), []
    _, opened = await service.post("/api/tables", keeper.token, json={"game": "chinchiro", "quick": False})
    await keeper.socket.send_json(
        {"type": "hello", "token": keeper.token, **opened, "acknowledgements": True}
    )
    await keeper.receive()
    return keeper


@pytest.fixture
def verify(service, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(acknowledgements, record=None, key=service.keyring.signer.public_key, *, length=None):
        evidence = {"type": "evidence", "format": 1, "acknowledgements": acknowledgements}
        text = json.dumps(evidence | {"record": record and record.decode(), "device": {"charge": "move"}})
        (tmp_path / "evidence.json").write_text(text[:length])
        code = main(["verify", str(tmp_path / "evidence.json"), *(["--key", str(key)] if key else [])])
        return code, capsys.readouterr().out.splitlines()[0].partition(": ")[2]

    return run


async def fate(service, token, hand):
    response = await service.get(f"/api/hands/{hand}", headers={"Authorization": f"Bearer {token}"})
    return json.loads(response.data)


async def played(service, keeper):
    assert await keeper.send("bet_and_roll", chips=100) is None
    return (await service.get(f"/r/{keeper.table['last']['link']}.jsonl")).data


async def test_a_move_or_a_refusal_is_signed_with_the_time_of_its_first_arrival(service, keeper, ben):
    hand = keeper.table["hand"]["id"]
    for chips, kind in ((1, "refused"), (100, "moves")):
        await keeper.send("bet", id=kind, chips=chips)
        first = keeper.kept[-1]
        assert keeper.latest["type"] == kind
        await keeper.send("bet", id=kind, chips=chips)
        assert keeper.kept[-2:] == [first, first]
    moves = keeper.latest["moves"]
    assert [move["type"] for move in moves] == ["sit", "bet"]
    assert (await fate(service, keeper.token, hand))["state"] == "running"

    await keeper.send("roll")
    record = (await service.get(f"/r/{(await fate(service, keeper.token, hand))['link']}.jsonl")).data
    assert [json.loads(line) for line in record.splitlines()[1:3]] == moves
    stranger = await fate(service, await service.sign_in(ben), hand)
    assert (stranger["state"], stranger["link"]) == ("not_yours", None)


async def test_evidence_is_confirmed_only_if_the_house_contradicted_itself(service, keeper, verify, tmp_path):
    record, other = await played(service, keeper), await played(service, keeper)
    kept, ours, stranger = keeper.kept, service.keyring.signer, Signer(bytes(32))
    rewritten, refused = cheapened(record), (2, "This evidence is refused")
    assert verify(kept, signed_by(ours, rewritten)) == (1, "This evidence is confirmed")
    nonsense = msgspec.to_builtins(acknowledge(ours, b"nonsense"))
    assert verify([nonsense, *kept], signed_by(ours, rewritten))[0] == 1
    assert verify(kept, signed_by(ours, rewritten), key=None) == (2, "Not confirmed: no trusted signature")
    assert verify(kept, record) == verify(kept, other) == verify(kept) == (2, "This evidence proves nothing")

    texts = [each["text"].replace('"chips":100', '"chips":500') for each in kept]
    edited = [each | {"text": text} for each, text in zip(kept, texts, strict=True)]
    self_signed = [
        {
            "text": text,
            "key": stranger.public_key,
            "signature": acknowledge(stranger, text.encode()).signature,
        }
        for text in texts
    ]
    assert verify(edited, record) == verify(self_signed, record) == refused
    assert verify(kept, signed_by(stranger, rewritten)) == refused
    assert verify(kept, record.replace(b'"chips":100', b'"chips":5')) == refused
    assert verify(kept, record.replace(b"Alice", b"Eve")) == refused
    (tmp_path / "keys.json").write_text(json.dumps({"keys": [{"key": ours.public_key, "revoked": 9}]}))
    assert verify(kept, signed_by(ours, rewritten), key=tmp_path / "keys.json") == refused
    assert "cut short" in verify(kept, record, length=900)[1]


def test_a_fork_whose_keys_are_not_keys_is_damaged_evidence():
    note = Checkpoint("oyako/a", 1, bytes(32)).signed(Signer(bytes(32)))
    fork = {"type": "fork", "earlier": note, "later": note, "keys": ["no key"]}
    with pytest.raises(Unreadable, match="broken_evidence"):
        judge(json.dumps({"type": "evidence", "format": 1, "fork": fork}).encode(), None)


async def test_a_hand_that_a_rollback_took_is_not_proven_to_have_been_dropped(service, keeper, verify):
    await played(service, keeper)
    hand, redis = keeper.table["last"]["id"], service.store.redis
    await redis.delete(keys.hand(hand))
    await redis.hdel(keys.primary(hand), "whole_since")
    assert verify([*keeper.kept, (await fate(service, keeper.token, hand))["acknowledgement"]])[0] == 1

    await redis.hset(keys.primary(hand), "run", "another server's")
    excuse = (await fate(service, keeper.token, hand))["acknowledgement"]
    assert verify([*keeper.kept, excuse]) == (2, "This evidence proves nothing")
