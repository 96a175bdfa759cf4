"""A loopback proxy that stands for a slow mobile link. Unlike a browser's throttling, it slows sockets."""

import asyncio
from contextlib import asynccontextmanager, suppress

_PACKET_BYTES = 1460


class Line:
    """One direction. All connections share its rate, a packet at a time."""

    def __init__(self, delay, bits_per_second):
        self._delay, self._bytes_per_second = delay, bits_per_second / 8
        self._free_at = 0

    async def carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        under_way = asyncio.Queue()

        async def send():
            while packet := await reader.read(_PACKET_BYTES):
                sent = self._free_at = max(self._free_at, loop.time()) + len(packet) / self._bytes_per_second
                under_way.put_nowait((sent + self._delay, packet))
                await asyncio.sleep(sent - loop.time() - 0.005)  # A little early, so the line never idles.
            under_way.put_nowait(None)

        async def deliver():
            while item := await under_way.get():
                await asyncio.sleep(item[0] - loop.time())
                writer.write(item[1])
            writer.close()

        await asyncio.gather(send(), deliver())


@asynccontextmanager
async def slow_link(port, *, round_trip, bits_per_second, handshakes):
    """Gives a port that leads to `port`, and a function that ends every connection, as time would.

    A new connection first waits `handshakes` round trips: one for TCP, and two with TLS 1.3.
    """
    up, down = Line(round_trip / 2, bits_per_second), Line(round_trip / 2, bits_per_second)
    connections = set()

    async def connect(from_browser, to_browser):
        connections.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        try:
            with suppress(ConnectionError, asyncio.CancelledError):
                await asyncio.sleep(handshakes * round_trip)
                await asyncio.gather(up.carry(from_browser, to_server), down.carry(from_server, to_browser))
        finally:
            to_browser.close()
            to_server.close()

    async def hang_up():
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)
        connections.clear()

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as server:
        try:
            yield server.sockets[0].getsockname()[1], hang_up
        finally:
            await hang_up()
