"""Noticing that a partition's data may have gone back in time.

Each partition notes which run of which Redis server it was last written on, and no commit goes through on
any other. When the server has changed, one question decides what becomes of the running hands: can an
acknowledged write have been lost? Not if a lone server that syncs every write has merely restarted.
"""

from typing import Any, NamedTuple

from redis import exceptions
from redis.asyncio import Redis, RedisCluster

from service.store import keys
from service.store.connection import Script, call

_PRIMARY = Script(__file__, "primary.lua")


class Succession(NamedTuple):
    run: str
    """Redis's `run_id` for the present server."""
    noted_run: str | None
    was_lossless: bool
    has_replicas: bool
    was_promoted: bool

    @property
    def is_settled(self) -> bool:
        return self.run == self.noted_run


async def look(redis: Redis, partition: str) -> Succession:
    text, (noted_run, lossless) = await _PRIMARY(redis, [keys.primary(partition)])
    info = dict(line.split(":", 1) for line in text.decode().splitlines() if ":" in line)
    return Succession(
        run=info["run_id"],
        noted_run=noted_run and noted_run.decode(),
        was_lossless=lossless == b"1",
        has_replicas=int(info["connected_slaves"]) > 0,
        was_promoted=bool(info["master_replid2"].strip("0")),
    )


async def may_have_lost(redis: Redis, partition: str, succession: Succession) -> bool:
    if succession.is_settled or succession.noted_run is None:
        return False
    return succession.was_promoted or not succession.was_lossless or not await _syncs(redis, partition)


async def note(redis: Redis, partition: str, succession: Succession) -> None:
    """Lets commits through on the present server."""
    lossless = not succession.has_replicas and await _syncs(redis, partition)
    if not succession.is_settled or lossless != succession.was_lossless:
        await call(redis, "HSET", keys.primary(partition), "run", succession.run, "lossless", int(lossless))


async def _syncs(redis: Redis, partition: str) -> bool:
    """False too where the settings can't be read, as on many hosted servers."""
    target: dict[str, Any] = {}
    if isinstance(redis, RedisCluster):
        target["target_nodes"] = redis.get_node_from_key(keys.primary(partition))
    try:
        settings = await redis.config_get("append*", **target)
    except exceptions.ResponseError:
        return False
    return (settings.get("appendonly"), settings.get("appendfsync")) == ("yes", "always")
