"""Commands that are ready together travel together: one write to Redis, and one sync to its disk."""

import asyncio
import math
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import Connection, Redis, RedisCluster

from service.store.connection import TIMEOUT_SECONDS, Argument, call, plainly

_Passenger = tuple[bytes, asyncio.Future[Any]]


class Convoy:
    """One is on its way at a time, and the next gathers meanwhile. Each command succeeds or fails alone."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._is_cluster = isinstance(redis, RedisCluster)
        self._waiting: list[_Passenger] = []
        self._driver: asyncio.Task[None] | None = None

    async def call(self, *command: Argument) -> Any:
        """Like `connection.call`, for commands whose replies need no parsing."""
        if self._is_cluster:  # Its client has to route each command, and follow it if its slot moves.
            return await call(self._redis, *command)
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((hiredis.pack_command(command), reply))  # type: ignore[arg-type]
        self._driver = self._driver or asyncio.create_task(self._drive())
        return await reply

    async def _drive(self) -> None:
        pool, passengers = self._redis.connection_pool, list[_Passenger]()
        try:
            # More may come while the connection is being given back.
            while self._waiting:
                connection = await pool.get_connection()  # type: ignore[no-untyped-call]
                try:
                    while self._waiting:
                        passengers, self._waiting = self._waiting, []
                        await _travel(connection, passengers)
                finally:
                    await pool.release(connection)
        except Exception as error:
            # Those still waiting hear of it too, or each would sit out the timeout of all before it.
            for _, reply in (*passengers, *self._waiting):
                if not reply.done():
                    reply.set_exception(error)
        finally:
            for _, reply in (*passengers, *self._waiting):
                reply.cancel()
            self._waiting, self._driver = [], None


async def _travel(connection: Connection, passengers: list[_Passenger]) -> None:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await connection.send_packed_command(b"".join([command for command, _ in passengers]))
            for _, reply in passengers:
                try:
                    result = await connection.read_response(timeout=math.inf)
                except exceptions.ResponseError as error:
                    if not reply.done():
                        reply.set_exception(plainly(error))
                else:
                    if not reply.done():
                        reply.set_result(result)
    except BaseException as error:
        # Replies that are still to come mustn't be taken for those of the connection's next user.
        await connection.disconnect(nowait=True)
        if isinstance(error, TimeoutError):
            raise exceptions.TimeoutError("Redis didn't answer in time") from None
        raise
