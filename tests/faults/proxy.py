"""Stands before Redis, and loses or delays replies to commands that Redis has carried out."""

import asyncio
from contextlib import suppress


class FlakyProxy:
    def __init__(self, redis_port, chance):
        self._redis_port, self._chance = redis_port, chance
        self.drop_rate = self.delay_rate = 0
        self.dropped = self.delayed = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _relay(self, from_worker, to_worker):
        try:
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
        except OSError:
            to_worker.close()
            return
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._copy(from_worker, to_redis), self._copy(from_redis, to_worker, flaky=True)
            )

    async def _copy(self, reader, writer, flaky=False):
        try:
            with suppress(OSError):
                while data := await reader.read(65536):
                    if flaky and self._chance.random() < self.drop_rate:
                        self.dropped += 1
                        return
                    if flaky and self._chance.random() < self.delay_rate:
                        self.delayed += 1
                        await asyncio.sleep(self._chance.choice((0.02, 0.1, 0.5, 1.5)))
                    writer.write(data)
        finally:
            writer.close()
