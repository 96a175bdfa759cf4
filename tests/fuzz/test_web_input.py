"""Launch data and socket messages, damaged at random, are each answered and break nothing.

`FUZZ_CASES=10000 FUZZ_SEED=7 pytest tests/fuzz/test_web_input.py` searches for longer.
"""

import json
import os
import random
from urllib.parse import parse_qsl

import pytest

from service.sandbox.launch import sign
from tests import commands
from tests.harness import TableSocket, balanced_books

CASES, SEED = int(os.environ.get("FUZZ_CASES", 200)), int(os.environ.get("FUZZ_SEED", 1))
NUMBERS = [0, 1, -1, 2, 5, 10, 100, 2**31, 2**63, 2**64, -(2**63) - 1, 10**400, 1.5, 1e308, float("nan")]
TEXTS = ["", " ", "x", "5m", "easy", "é" * 300, "\0", "\ud83d", "\u202e<b>", "１２", "{0}", "a.b.c", "9" * 12]
ODD = [*NUMBERS, *TEXTS, None, True, [], {}, [[[1]]], {"type": None}]
SCRAPS = ["&", "=", "%", "%ff", "%00", "+", '"', "\\", "\\u", "{", "}", "[" * 1200, ",", "\n", "é", "&hash="]
MOVES = ["discard", "pong", "kong", "win", "pass", "void", "sit", "cancel", "entropy", "deal"]


@pytest.fixture
def speed():
    """So that no rate limit answers in place of the readers."""
    return 200


@pytest.fixture
def dice():
    return random.Random(SEED)


def damaged(dice, text):
    start = dice.randrange(len(text) + 1)
    return text[:start] + dice.choice(SCRAPS) + text[start + dice.choice([0, 1, 5, 999]) :]


def altered(dice, fields):
    return fields | {dice.choice([*fields, "extra"]): dice.choice(ODD)}


def any_command(dice):
    kind = dice.choice([kind for kind in commands.ALL if kind.__name__ not in ("Close", "Leave")])
    move = {
        "type": dice.choice(MOVES),
        "seat": dice.randrange(-1, 5),
        "tile": dice.choice(["1s", "0z", "9m"]),
    }
    fitting = {
        "text": TEXTS,
        "level": TEXTS,
        "on": [True, False],
        "in_app": [True],
        "move": [altered(dice, move), move],
    }
    fields = {name: dice.choice(fitting.get(name, NUMBERS)) for name in kind.__struct_fields__}
    return {"type": kind.__struct_config__.tag, **fields}


async def test_damaged_launch_data_is_refused_and_signed_nonsense_breaks_nothing(
    service, sandbox, group, alice, dice
):
    good = sandbox.launch(alice, group, "https://t.me/oyako_bot?startapp=x").data
    fields = {name: value for name, value in parse_qsl(good) if name not in ("hash", "signature")}
    for _ in range(CASES // 2):
        forged = damaged(dice, good)
        status, body = await service.post("/api/session", json={"launch": forged})
        assert (status, body.get("reason")) == (401, "launch_forged") or parse_qsl(forged) == parse_qsl(good)

        user = json.dumps(altered(dice, json.loads(fields["user"])))
        odd = {dice.choice(list(fields)): json.dumps(dice.choice(ODD)).strip('"')}
        signed = sign(fields | dice.choice([{"user": user}, {"user": damaged(dice, user)}, odd]))
        status, body = await service.post("/api/session", json={"launch": signed})
        assert status in (200, 401), signed
        if status == 200:
            home = await service.get("/api/home", headers={"Authorization": f"Bearer {body['token']}"})
            assert home.status == 200, signed


async def test_a_damaged_hello_is_denied(service, alice, dice):
    token = await service.sign_in(alice)
    for _ in range(CASES // 4):
        hello = {"type": "hello", "token": token, "table": "0" * 12, "plays": True}
        name = dice.choice(["token", "table"])
        texts = [altered(dice, hello), hello | {name: damaged(dice, hello[name])}]
        async with service.http.ws_connect(f"{service.origin}/api/socket") as socket:
            await socket.send_str(dice.choice([*map(json.dumps, texts), damaged(dice, json.dumps(hello))]))
            assert (await TableSocket(socket).receive())["type"] == "denied"


@pytest.mark.parametrize("game", ["chinchiro", "zhuoji"])
async def test_every_damaged_command_is_answered_and_the_books_balance(service, sandbox, alice, dice, game):
    token = await service.sign_in(alice)
    client = None
    for number in range(CASES):
        if client is None or client.table["status"] in ("closed", "finished"):
            if client:
                await client.socket.close()
            _, opened = await service.post("/api/tables", token, json={"game": game})
            client = await service.connect(alice, opened["table"])
        hand, command = client.table["hand"] or {}, any_command(dice)
        if moves := hand.get("view", {}).get("moves"):
            command = dice.choice([command, {"type": "move", "move": altered(dice, dice.choice(moves))}])
        order = {
            "type": "command",
            "id": str(number),
            "hand": hand.get("id"),
            "prompt": None,
            "command": command,
        }
        orders = [order, order, altered(dice, order), order | {"command": altered(dice, command)}]
        await client.socket.send_str(
            dice.choice([*map(json.dumps, orders), damaged(dice, json.dumps(order))])
        )
        while (await client.receive())["type"] != "answer":
            pass
    await balanced_books(service.store.redis, await service.room_id(sandbox.private(alice)))
