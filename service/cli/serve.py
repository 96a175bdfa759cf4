"""`oyako serve`."""

import asyncio
import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from service.cli.running import redis_at, stop_signal, until
from service.errors import SetupError
from service.logs import start_logging
from service.server import listen, working
from service.settings import Settings, address, environment

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    values = environment()
    parser.add_argument("--host", default=values.get("HOST", "127.0.0.1"), help="default: %(default)s")
    parser.add_argument("--port", type=int, default=values.get("PORT", "8080"), help="default: %(default)s")
    parser.add_argument(
        "--data", type=Path, default=values.get("DATA", "oyako-data"), help="the private Redis's folder"
    )
    parser.add_argument("--bot-token", default=values.get("BOT_TOKEN", ""), help="better set OYAKO_BOT_TOKEN")
    parser.add_argument("--public-url", default=values.get("PUBLIC_URL"), help="this server's HTTPS address")
    parser.add_argument("--redis-url", default=values.get("REDIS_URL"), help="default: a private Redis")
    parser.add_argument("--telegram-api", default=values.get("TELEGRAM_API"), help="another Bot API server")
    parser.add_argument(
        "--webhook",
        action="store_true",
        default=values.get("WEBHOOK", "").lower() in ("1", "true", "yes", "on"),
        help="receive updates at the public address instead of polling",
    )
    parser.set_defaults(speed=values.get("SPEED", "1"))


def run(arguments: Namespace) -> int:
    try:
        speed = float(arguments.speed)
    except ValueError:
        raise SetupError("OYAKO_SPEED must be a number") from None
    public_url, telegram_api = address(arguments.public_url), address(arguments.telegram_api)
    settings = Settings(arguments.bot_token.strip(), public_url, telegram_api, arguments.webhook, speed)
    start_logging()
    asyncio.run(_serve(settings, arguments))
    return 0


async def _serve(settings: Settings, arguments: Namespace) -> None:
    stopped = stop_signal()
    with listen(arguments.host, arguments.port) as listener:
        async with (
            redis_at(arguments.redis_url, arguments.data) as redis_url,
            working(settings, redis_url, listener) as worker,
        ):
            how = "by webhook" if settings.webhook else "by polling"
            port = listener.getsockname()[1]
            log.info(
                "Serving @%s %s, and the web on %s:%d", worker.services.links.bot, how, arguments.host, port
            )
            if settings.public_url is None:
                log.info(
                    "OYAKO_PUBLIC_URL is not set, so games are played in chat and records are sent as files"
                )
            await until(stopped, worker.on_duty)
