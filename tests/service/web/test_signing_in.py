"""Launch data and bearer tokens."""

import time
from urllib.parse import parse_qsl, urlencode

import pytest

from engine.refusal import Refusal
from service.rooms import people
from service.sandbox.launch import sign
from service.web import sessions

LINK = "https://t.me/oyako_bot?startapp=x"


@pytest.fixture
def launch(service, sandbox, group, alice):
    return sandbox.launch(alice, group, LINK).data


async def refusal(service, data):
    status, body = await service.post("/api/session", json={"launch": data})
    return status, body.get("reason")


async def test_good_launch_data_opens_a_session(service, launch):
    status, body = await service.post("/api/session", json={"launch": launch})
    assert (status, body["name"]) == (200, "Alice")
    home = await service.get("/api/home", headers={"Authorization": f"Bearer {body['token']}"})
    assert (await home.json())["rooms"][0]["wallet"] == {"balance": 10_000, "held": 0}


async def test_forged_launch_data_is_refused(service, launch):
    fields = dict(parse_qsl(launch))
    forgeries = [
        launch.replace("Alice", "Alicia"),
        urlencode(fields | {"hash": "é" * 64}),
        urlencode(fields | {"signature": "x"}),
        urlencode({name: value for name, value in fields.items() if name != "hash"}),
        launch + "&extra=",
        launch + "&" + urlencode({"user": fields["user"]}),
        "nonsense",
        sign({"auth_date": fields["auth_date"], "user": f'{{"id":{2**64}}}'}),
        sign({"auth_date": fields["auth_date"], "user": '{"id":1,"x":' + "[" * 2000}),
    ]
    assert [await refusal(service, data) for data in forgeries] == [(401, "launch_forged")] * len(forgeries)


async def test_a_signed_blank_value_is_kept(service, launch):
    fields = {name: value for name, value in parse_qsl(launch) if name not in ("hash", "signature")}
    assert await refusal(service, sign(fields | {"start_param": ""})) == (200, None)


@pytest.mark.parametrize("hours", [2, 23])
async def test_launch_data_that_a_client_reuses_hours_later_opens_a_session(
    service, sandbox, group, alice, hours
):
    data = sandbox.launch(alice, group, LINK, auth_date=int(time.time()) - hours * 3600).data
    assert await refusal(service, data) == (200, None)


async def test_reused_launch_data_brings_no_old_name_back(service, sandbox, group, alice):
    old = sandbox.launch(alice, group, LINK, auth_date=int(time.time()) - 7200).data
    await people.meet(service.store.redis, alice.id, "Alicia", "en")
    assert (await service.post("/api/session", json={"launch": old}))[1]["name"] == "Alicia"


@pytest.mark.parametrize("age", [25 * 3600, -3700])
async def test_stale_launch_data_is_refused(service, sandbox, group, alice, age):
    data = sandbox.launch(alice, group, LINK, auth_date=int(time.time()) - age).data
    assert await refusal(service, data) == (401, "launch_stale")


async def test_missing_launch_data_is_refused(service):
    assert await refusal(service, "") == (401, "launch_missing")
    assert (await service.get("/api/home")).status == 401


async def test_a_token_is_good_for_a_day_and_for_its_own_person(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    token = sessions.issue(floor.store, floor.keyring, ann, "-42")
    floor.now += 86_399_000
    assert await sessions.resume(floor.store, floor.keyring, token) == (ann, "-42")
    with pytest.raises(Refusal, match="session_expired"):
        await sessions.resume(floor.store, floor.keyring, token.replace(ann.id, bo.id))
    floor.now += 1000
    with pytest.raises(Refusal, match="session_expired"):
        await sessions.resume(floor.store, floor.keyring, token)


async def test_nobody_reaches_a_room_that_is_not_theirs(service, sandbox, group, alice, ben):
    await sandbox.ask(alice, group, "/wallet")
    await sandbox.ask(alice, sandbox.private(alice), "/wallet")
    token = await service.sign_in(ben)
    for chat in (group, sandbox.private(alice)):
        status, body = await service.post(f"/api/rooms/{await service.room_id(chat)}/daily", token)
        assert (status, body["reason"]) == (404, "no_room")


async def test_signing_in_brings_the_table_that_the_socket_would_and_none_to_a_stranger(
    service, sandbox, alice, ben
):
    async def brought(person, table):
        launch = sandbox.launch(person, sandbox.private(person), "https://t.me/oyako_bot?startapp")
        status, body = await service.post("/api/session", json={"launch": launch.data, "table": table})
        assert (status, body["name"]) == (200, person.name)
        return body["table"]

    _, opened = await service.post("/api/tables", await service.sign_in(alice), json={"game": "zhuoji"})
    greeting = (await service.connect(alice, opened["table"])).greeting
    assert await brought(alice, opened["table"]) | {"now": greeting["now"]} == greeting
    assert [await brought(ben, opened["table"]), await brought(alice, "no such table")] == [None, None]
