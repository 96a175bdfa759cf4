"""Commands that are ready together travel together: one write to Redis, and one sync to its disk."""

import asyncio
import math
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import Connection, ConnectionPool

Argument = bytes | str | int | float
_Queued = tuple[bytes, asyncio.Future[Any]]


class AutoPipeline:
    """One is on its way at a time, and the next gathers meanwhile. Each command succeeds or fails alone."""

    def __init__(self, pool: ConnectionPool, timeout: float) -> None:
        self._pool, self._timeout = pool, timeout
        self._waiting: list[_Queued] = []
        self._flushing: asyncio.Task[None] | None = None

    def send(self, command: tuple[Argument, ...]) -> asyncio.Future[Any]:
        """For commands that never block. The reply is as Redis gives it."""
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((hiredis.pack_command(command), reply))  # type: ignore[arg-type]
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return reply

    async def close(self) -> None:
        """Commands whose callers were cancelled may still be on their way."""
        while (flushing := self._flushing) and flushing.cancel():
            await asyncio.wait([flushing], timeout=0.1)

    async def _flush(self) -> None:
        pool, batch = self._pool, list[_Queued]()
        try:
            # More may come while the connection is being given back.
            while self._waiting:
                connection = await pool.get_connection()  # type: ignore[no-untyped-call]
                try:
                    while self._waiting:
                        batch, self._waiting = self._waiting, []
                        await _exchange(connection, batch, self._timeout)
                finally:
                    await pool.release(connection)
        except Exception as error:
            # Those still waiting hear of it too, or each would sit out the timeout of all before it.
            for _, reply in (*batch, *self._waiting):
                if not reply.done():
                    reply.set_exception(error)
        finally:
            for _, reply in (*batch, *self._waiting):
                reply.cancel()
            self._waiting, self._flushing = [], None


async def _exchange(connection: Connection, batch: list[_Queued], seconds: float) -> None:
    try:
        async with asyncio.timeout(seconds):
            await connection.send_packed_command(b"".join([command for command, _ in batch]))
            for _, reply in batch:
                try:
                    result = await connection.read_response(timeout=math.inf)
                except exceptions.ResponseError as error:
                    if not reply.done():
                        reply.set_exception(error)
                else:
                    if not reply.done():
                        reply.set_result(result)
    except BaseException as error:
        # Replies that are still to come mustn't be taken for those of the connection's next user.
        await connection.disconnect(nowait=True)
        if isinstance(error, TimeoutError):
            raise exceptions.TimeoutError("Redis didn't answer in time") from None
        raise
