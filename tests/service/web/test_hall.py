"""Who may see a group's hall, sit there, open a table and manage it from the Mini App."""

import json

import pytest

from service.rooms.room import edit_member
from service.store.answer import done
from tests.servers import eventually


@pytest.fixture
def speed():
    return 4


async def get(service, token, path):
    response = await service.get(path, headers={"Authorization": f"Bearer {token}"})
    return response.status, json.loads(response.data)


async def test_a_member_opens_a_table_in_the_usual_topic_and_another_sits_in_one_tap(
    service, sandbox, forum, alice, ben, mei
):
    topic = next(iter(forum.topics.values()))
    dice = await sandbox.ask(alice, forum, "/chinchiro", topic=topic)
    path = f"/api/rooms/{await service.room_id(forum)}"
    admin, host, guest = [await service.sign_in(person) for person in (alice, ben, mei)]
    way = {"number": 0, "name": "Three", "game": "zhuoji", "rules": {"form": "three"}, "terms": {"hands": 16}}
    assert (await service.post(f"{path}/ways", host, json=way))[1]["reason"] == "admin_only"
    assert (await get(service, host, f"{path}/club"))[0] == 403
    assert (await service.post(f"{path}/ways", admin, json=way))[0] == 200

    _, opened = await service.post(f"{path}/tables", host, json={"game": "zhuoji", "way": 1})
    posted = await sandbox.until(lambda: forum.find("Table 2", button="Sit down"))
    assert posted.topic == dice.topic == topic
    _, room = await get(service, guest, f"{path}/hall")
    table = room["tables"][1]
    assert (table["id"], table["way"], table["seat_count"], table["offer"]) == (
        opened["table"],
        "Three",
        3,
        "sit",
    )

    await sandbox.tap(ben, posted, "×50")
    outcomes = []
    for _ in range(2):
        outcomes.append(
            (await service.post(f"{path}/tables/{table['id']}", guest, json={"sit": table["prompt"]}))[1][
                "outcome"
            ]
        )
        table = (await get(service, guest, f"{path}/hall"))[1]["tables"][1]
    assert outcomes == ["seated_asked", "seated"]
    assert ([seat["name"] for seat in table["seats"]], table["offer"]) == (["Ben", "小梅"], "return")


async def test_the_hall_is_only_for_those_who_belong(service, sandbox, group, alice, ben, mei):
    await sandbox.ask(ben, group, "/tables")
    await sandbox.ask(mei, group, "/tables")
    await sandbox.ask(alice, group, "/mahjong")
    room, table = await service.room_id(group), await service.table_id(group)
    path, gone = f"/api/rooms/{room}", (await service.member(mei, group)).person

    def two_days_pass(transaction):
        edit_member(transaction, gone).seen -= 48
        return done()

    async def reasons(token):
        return [
            (await get(service, token, f"{path}/hall"))[1].get("reason"),
            (await service.post(f"{path}/tables", token, json={"game": "zhuoji"}))[1].get("reason"),
            (await service.post(f"{path}/tables/{table}", token, json={}))[1].get("reason"),
        ]

    assert await reasons(await service.sign_in(sandbox.person("Eve"))) == [
        "no_room",
        "not_in_group",
        "not_present",
    ]
    sandbox.ban(mei, group, quietly=True)
    await service.store.transact(room, two_days_pass)
    token = await service.sign_in(mei)
    assert await reasons(token) == [None, "not_in_group", "not_present"]
    _, seen = await get(service, token, f"{path}/hall")
    assert (seen["belongs"], seen["tables"], seen["openings"]) == (False, [], [])

    assert (await get(service, bens := await service.sign_in(ben), f"{path}/admin"))[1] == {"admin": False}
    asked = len([call for call in sandbox.calls if call.method == "getChatMember"])
    assert await reasons(bens) == [None, None, None]
    assert len([call for call in sandbox.calls if call.method == "getChatMember"]) == asked

    async def is_out():
        return (await service.member(ben, group)).absent

    sandbox.ban(ben, group)
    await eventually(is_out)
    assert await reasons(bens) == ["no_room", "not_in_group", "not_present"]
