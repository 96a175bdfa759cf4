import pytest

from service.sandbox import Sandbox


def greet(sandbox):
    alice = sandbox.people[0]
    message = sandbox.say(alice, sandbox.private(alice), "/start")
    return message.id, sandbox.updates.sent[-1]["update_id"]


async def test_chats_survive_a_restart(tmp_path, aiohttp_server):
    first = Sandbox.furnished(tmp_path / "state.json")
    server = await aiohttp_server(first.app)
    alice = first.people[0]
    first.send_file(alice, first.private(alice), "hand.jsonl", b"\xff")
    await server.close()

    second = Sandbox.furnished(tmp_path / "state.json")
    assert second.people == first.people
    assert second.private(alice).messages[0].document.data == b"\xff"


async def test_ids_that_a_crash_left_unsaved_are_not_used_again(tmp_path, aiohttp_server):
    first = Sandbox.furnished(tmp_path / "state.json")
    await (await aiohttp_server(first.app)).close()
    runs = [greet(first), *(greet(Sandbox.furnished(tmp_path / "state.json")) for _ in range(2))]
    assert len({message_id for message_id, _ in runs}) == len({update_id for _, update_id in runs}) == 3


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    path = tmp_path / "state.json"
    path.write_text("{")
    with pytest.raises(ValueError, match=r"state\.json is not a sandbox state file"):
        Sandbox(path)
    assert path.read_text() == "{"
