"""`oyako demo`: the real service, talking to a stand-in for Telegram on its own port."""

import asyncio
import os
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from service.cli.running import stop_signal, until
from service.sandbox import Sandbox
from service.server import listen, working
from service.settings import Settings, folder
from service.store.private_redis import private_redis
from service.telemetry.logs import start_logging

_HOST = "127.0.0.1"
_MOUNT = "/sandbox"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="default: %(default)s")
    parser.add_argument("--data", type=folder, default=Path("oyako-demo"), help="default: %(default)s")
    parser.add_argument("--speed", type=float, default=1, help="run the timers this many times as fast")
    parser.add_argument("--no-browser", action="store_true", help="don't open the chat page")


def run(arguments: Namespace) -> int:
    start_logging()
    asyncio.run(_demo(arguments))
    return 0


async def _demo(arguments: Namespace) -> None:
    stopped = stop_signal()
    with listen(_HOST, arguments.port) as listener:
        origin = f"http://{_HOST}:{listener.getsockname()[1]}"
        async with private_redis(arguments.data) as redis_url:
            sandbox = Sandbox.furnished(arguments.data / "sandbox.json", origin=origin, speed=arguments.speed)
            settings = Settings(
                sandbox.token, origin, origin + _MOUNT, speed=arguments.speed, data=arguments.data
            )

            def mount(app: web.Application) -> None:
                app.add_subapp(_MOUNT, sandbox.app)
                app.middlewares.append(_front_door)

            async with working(settings, redis_url, listener, mount, (sandbox.username, True)) as worker:
                print(f"The sandbox is at {origin}{_MOUNT}/ (Ctrl-C stops it)", flush=True)
                if not arguments.no_browser and _has_screen():
                    await asyncio.to_thread(webbrowser.open, f"{origin}{_MOUNT}/")
                await until(stopped, worker.telegram)


@web.middleware
async def _front_door(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path in ("/", _MOUNT):
        raise web.HTTPFound(f"{_MOUNT}/")
    return await handler(request)


def _has_screen() -> bool:
    """Whether there is a screen. Without one, `webbrowser` would start a text browser in the terminal."""
    has_desktop = sys.platform == "darwin" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_desktop and sys.stdout.isatty()
