"""`oyako serve`."""

import logging
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack

from service import metrics
from service.cli.backup_options import add_backup_options, backup_plan
from service.cli.running import redis_at, stop_signal, until
from service.errors import SetupError
from service.logs import FORMATS, start_logging
from service.operations import durability
from service.server import listen, run_worker, serving, working
from service.settings import Settings, address, environment, folder

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    values = environment()
    parser.add_argument("--host", default=values.get("HOST", "127.0.0.1"), help="default: %(default)s")
    parser.add_argument("--port", type=int, default=values.get("PORT", "8080"), help="default: %(default)s")
    parser.add_argument(
        "--data", type=folder, default=values.get("DATA", "oyako-data"), help="the private Redis's folder"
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
    parser.add_argument(
        "--trusted-proxies",
        type=int,
        metavar="N",
        default=values.get("TRUSTED_PROXIES"),
        help="how many proxies stand in front (default: trust those on this machine)",
    )
    parser.add_argument(
        "--metrics-port", type=int, default=values.get("METRICS_PORT"), help="serves /metrics"
    )
    parser.add_argument(
        "--metrics-host", default=values.get("METRICS_HOST", "127.0.0.1"), help="default: %(default)s"
    )
    parser.add_argument(
        "--log-format", type=str.lower, choices=FORMATS, default=values.get("LOG_FORMAT", "text")
    )
    add_backup_options(parser)
    parser.set_defaults(speed=values.get("SPEED", "1"))


def run(arguments: Namespace) -> int:
    try:
        speed = float(arguments.speed)
    except ValueError:
        raise SetupError("OYAKO_SPEED must be a number") from None
    settings = Settings(
        arguments.bot_token.strip(),
        address(arguments.public_url),
        address(arguments.telegram_api),
        arguments.webhook,
        speed,
        arguments.trusted_proxies,
        data=None if arguments.redis_url else arguments.data,
        backups=backup_plan(arguments),
    )
    if arguments.log_format not in FORMATS:
        raise SetupError(f"OYAKO_LOG_FORMAT must be {' or '.join(FORMATS)}")
    start_logging(arguments.log_format)
    run_worker(_serve(settings, arguments))
    return 0


async def _serve(settings: Settings, arguments: Namespace) -> None:
    stopped = stop_signal()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(arguments.host, arguments.port))
        if arguments.metrics_port is not None:
            private = stack.enter_context(
                listen(arguments.metrics_host, arguments.metrics_port, "--metrics-port")
            )
            await stack.enter_async_context(serving(metrics.application(), private))
        redis_url = await stack.enter_async_context(redis_at(arguments.redis_url, arguments.data))
        worker = await stack.enter_async_context(working(settings, redis_url, listener))
        how, port = "by webhook" if settings.webhook else "by polling", listener.getsockname()[1]
        log.info("Serving @%s %s, and the web on %s:%d", worker.services.links.bot, how, arguments.host, port)
        if not arguments.redis_url:
            log.info("The data is in %s", arguments.data.absolute())
        if settings.public_url is None:
            log.info("OYAKO_PUBLIC_URL is not set, so games are played in chat and records are sent as files")
        for warning in await durability.warnings(worker.services.parlour.redis):
            log.warning("%s", warning)
        await until(stopped, worker.on_duty)
    log.info("Stopped")
