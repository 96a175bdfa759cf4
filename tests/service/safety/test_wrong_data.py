"""`oyako serve` is started on data, or a Redis, that it mustn't use."""

import asyncio
import shutil
from importlib import metadata

import pytest

from service.cli import main
from tests.servers import RedisServer


@pytest.fixture
def speed():
    return 5


async def test_a_redis_that_forgets_or_evicts_is_refused_but_a_hosted_one_is_not(machine, tmp_path, stack):
    stock = await asyncio.to_thread(stack.enter_context, RedisServer(tmp_path / "stock"))
    line = await machine.refusal(redis_url=stock.url)
    assert "keeps no append-only file" in line
    stock.client.execute_command(*line.split("`")[1].split())
    stock.client.config_set("maxmemory-policy", "allkeys-lru")
    line = await machine.refusal(redis_url=stock.url)
    assert ("allkeys-lru" in line, "noeviction" in line, "append-only" in line) == (True, True, False)

    stock.client.config_set("maxmemory-policy", "noeviction")
    stock.client.execute_command("ACL SETUSER default -config")
    await machine.serve(redis_url=stock.url)


async def test_another_folder_or_a_lost_one_is_not_taken_for_a_first_start(machine, sandbox, alice):
    await (await machine.serve()).stop()
    assert f"this bot's data is in {machine.data}," in await machine.refusal(within="elsewhere")
    assert not (machine.root / "elsewhere/oyako-data").exists()

    shutil.rmtree(machine.data)
    sandbox.allow_writing(alice)
    for _ in range(2):
        assert "is empty, though this bot has been served from it" in await machine.refusal(
            "--alert-chat", alice.id
        )
    await (await machine.serve("--start-afresh", "--alert-chat", alice.id)).stop()
    assert [message.text[0] for message in sandbox.private(alice).bot_messages] == ["🛑", "✅"]
    worker = await machine.serve("--data", "spare")
    await worker.stop()
    assert f"last served from other data, in {machine.data}" in worker.log


async def test_another_bot_needs_a_move_and_a_new_token_does_not(machine, oyako, sandbox, group, alice):
    other = sandbox.other_bot()
    move = ("move-bot", "--bot-token", other.token, "--telegram-api", sandbox.url)
    worker = await machine.serve()
    await sandbox.ask(alice, group, "/daily")
    await sandbox.tap(alice, await sandbox.ask(alice, group, "/chinchiro"), "100")
    await worker.stop()

    worker = await machine.serve(token=sandbox.new_token())
    assert "stop every `oyako serve`" in (await oyako(*move))[1]
    outage = sandbox.fail("sendMessage", "502", 1000)
    sandbox.say(alice, group, "/mahjong")
    await sandbox.until(lambda: outage.times < 1000)
    await worker.stop()
    line = await machine.refusal(token=other.token)
    assert ("belongs to @oyako_bot" in line, "oyako move-bot" in line) == (True, True)

    code, said = await oyako(*move)
    assert (code, "Tables closed and refunded: 2" in said, "dropped: 0" in said) == (0, True, False)
    assert (await oyako("audit"))[0] == 0
    await machine.serve(token=other.token)
    # Its update ids start from the same number as the first bot's did.
    answer = await other.ask(other.people[0], other.chats[group.id], "/wallet")
    assert "10,500 chips" in answer.text
    assert [message for chat in other.chats.values() for message in chat.bot_messages] == [answer]


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"oyako {metadata.version('oyako')}\n"
