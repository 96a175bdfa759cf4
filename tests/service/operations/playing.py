"""Play for the operator's tools to work on."""

import os


def keep_the_usual():
    """For a `WorkerProcess`, which otherwise makes no daily backups."""
    del os.environ["OYAKO_BACKUPS_KEPT"]


async def open_round(service, sandbox, chat, *players):
    """A Chinchiro round with everybody's bet down, at a table whose clocks don't hurry a test."""
    if not chat.is_private:
        await service.set_timers(chat, betting=600, rolling=600, idle=6000)
    table = await sandbox.ask(players[0], chat, "/chinchiro")
    for player in players:
        await sandbox.tap(player, table, "100")
    return table


async def finish_round(sandbox, chat, table, *players):
    """Returns the replay's link."""
    sandbox.say(players[0], chat, "/deal")
    for player in players:
        sandbox.say(player, chat, "/roll")
    return await sandbox.until(
        lambda: next((link for link in table.links if "/r/" in link and "t.me" not in link), None)
    )


async def play_round(service, sandbox, chat, *players):
    return await finish_round(sandbox, chat, await open_round(service, sandbox, chat, *players), *players)


async def everything(redis):
    """Each key's content, read with none of the code under test."""
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        b"stream": redis.xrange,
    }
    kinds = {key.decode(): await redis.type(key) async for key in redis.scan_iter()}
    contents = {key: await readers[kind](key) for key, kind in kinds.items() if kind != b"none"}
    return {key: content for key, content in contents.items() if content is not None}  # Or it has expired.
