"""The ways in which a Redis is set up to lose what it has acknowledged."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from redis import exceptions
from redis.asyncio import Redis, RedisCluster


class Risk(NamedTuple):
    problem: str
    fix: str


async def warnings(redis: Redis | RedisCluster) -> list[str]:
    return [f"{risk.problem}. {risk.fix}." for risk in await risks(redis)]


async def risks(redis: Redis | RedisCluster) -> list[Risk]:
    if not isinstance(redis, RedisCluster):
        return list(_risks("Redis", await _settings(redis.execute_command)))
    found: list[Risk] = []
    for node in sorted(redis.get_primaries(), key=lambda node: node.name):
        settings = await _settings(partial(redis.execute_command, target_nodes=node))
        found += _risks(f"Redis at {node.name}", settings)
    return found


async def _settings(ask: Callable[..., Awaitable[Any]]) -> dict[str, Any]:
    """INFO tells all but the fsync policy, which matters because a hosted Redis often forbids CONFIG."""
    settings: dict[str, Any] = {}
    for question in (("INFO",), ("CONFIG GET", "appendfsync")):
        try:
            settings |= await ask(*question)
        except exceptions.ResponseError:
            continue
    return settings


def _risks(who: str, settings: dict[str, Any]) -> Iterator[Risk]:
    fsync, eviction = settings.get("appendfsync"), settings.get("maxmemory_policy")
    if settings.get("aof_enabled") == 0:
        yield Risk(
            f"{who} keeps no append-only file, so a crash loses every move since its last snapshot",
            "Run CONFIG SET appendonly yes, and put `appendonly yes` and `appendfsync always` in redis.conf",
        )
    elif fsync is None:
        yield Risk(
            f"{who} doesn't say how often it syncs to disk",
            "Check with its provider that it has `appendonly yes` and `appendfsync always`",
        )
    elif fsync != "always":
        lost = "the last second or two" if fsync == "everysec" else "the last half minute or so"
        yield Risk(
            f"{who} has `appendfsync {fsync}`, so a power cut loses {lost} of play",
            "Set `appendfsync always`",
        )
    if settings.get("aof_last_write_status", "ok") != "ok":
        yield Risk(f"{who} can't write its append-only file", "Free some disk space, and see its log")
    if eviction not in (None, "noeviction"):
        yield Risk(
            f"{who} has `maxmemory-policy {eviction}`, so it deletes keys when it is full",
            "Set `maxmemory-policy noeviction`",
        )
    if settings.get("role") == "slave":
        yield Risk(f"{who} is a replica, which takes no moves", "Point OYAKO_REDIS_URL at the primary")
    elif settings.get("connected_slaves"):
        yield Risk(
            f"{who} has replicas, and a failover loses the moves that hadn't reached them",
            "No setting prevents this; run `oyako audit` after a failover",
        )
