"""`oyako serve`."""

import asyncio
import logging
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from redis.asyncio import Redis

from service.botapi.client import Client
from service.cli.backup_options import add_backup_options, backup_plan
from service.cli.running import redis_at, stop_signal, until
from service.errors import SetupError
from service.ids import PARTITIONS
from service.operations import durability
from service.operations.machine_notes import MachineNotes, place_of
from service.operations.monitoring import alerts
from service.server import listen, run_worker, serving, working
from service.settings import Settings, address, chat, environment, folder, is_on
from service.store import commit_counts, connection, keys
from service.telemetry import metrics
from service.telemetry.logs import FORMATS, start_logging

log = logging.getLogger(__name__)

_DEFAULT_DATA = Path("oyako-data")
"""This very object is in the arguments only if no folder was named."""
_ALERT_SECONDS = 5


def configure(parser: ArgumentParser) -> None:
    values = environment()
    parser.add_argument("--host", default=values.get("HOST", "127.0.0.1"), help="default: %(default)s")
    parser.add_argument("--port", type=int, default=values.get("PORT", "8080"), help="default: %(default)s")
    parser.add_argument(
        "--data", type=folder, default=values.get("DATA", _DEFAULT_DATA), help="the private Redis's folder"
    )
    parser.add_argument("--bot-token", default=values.get("BOT_TOKEN", ""), help="better set OYAKO_BOT_TOKEN")
    parser.add_argument("--public-url", default=values.get("PUBLIC_URL"), help="this server's HTTPS address")
    parser.add_argument("--redis-url", default=values.get("REDIS_URL"), help="default: a private Redis")
    parser.add_argument("--telegram-api", default=values.get("TELEGRAM_API"), help="another Bot API server")
    parser.add_argument(
        "--webhook",
        action="store_true",
        default=is_on(values.get("WEBHOOK")),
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
    parser.add_argument(
        "--alert-chat",
        metavar="ID",
        default=values.get("ALERT_CHAT"),
        help="a Telegram chat to tell of trouble",
    )
    parser.add_argument(
        "--redis-disk",
        type=folder,
        metavar="FOLDER",
        default=values.get("REDIS_DISK"),
        help="a folder on the disk that your own Redis writes to, to watch its free space",
    )
    parser.add_argument(
        "--accept-data-loss",
        action="store_true",
        default=is_on(values.get("ACCEPT_DATA_LOSS")),
        help="serve even on a Redis that evicts keys or keeps no append-only file",
    )
    parser.add_argument(
        "--start-afresh", action="store_true", help="go on although this bot's data has been lost"
    )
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
        alert_chat=chat(arguments.alert_chat),
        accepts_data_loss=arguments.accept_data_loss,
        redis_disk=arguments.redis_disk,
    )
    if arguments.log_format not in FORMATS:
        raise SetupError(f"OYAKO_LOG_FORMAT must be {' or '.join(FORMATS)}")
    start_logging(arguments.log_format)
    notes = MachineNotes(settings.bot_id)
    try:
        run_worker(_serve(replace(settings, notes=notes.folder), arguments, notes))
    except SetupError as error:
        if settings.alert_chat and notes.is_new_refusal(str(error)):
            asyncio.run(_alert(settings, settings.alert_chat, f"🛑 A worker can't run: {error}"))
        raise
    return 0


async def _serve(settings: Settings, arguments: Namespace, notes: MachineNotes) -> None:
    stopped, place = stop_signal(), place_of(arguments.redis_url, arguments.data)
    if arguments.data is _DEFAULT_DATA and not (arguments.redis_url or arguments.start_afresh):
        notes.refuse_another(arguments.data)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(arguments.host, arguments.port))
        if arguments.metrics_port is not None:
            private = stack.enter_context(
                listen(arguments.metrics_host, arguments.metrics_port, "--metrics-port")
            )
            await stack.enter_async_context(serving(metrics.application(), private))
        redis_url = await stack.enter_async_context(redis_at(arguments.redis_url, arguments.data))
        async with connection.connect(redis_url) as redis:
            risks = await durability.risks(redis)
            if not settings.accepts_data_loss:
                durability.refuse_grave(risks)
            await _allow_new_data(redis, settings, notes, place, is_afresh=arguments.start_afresh)
        worker = await stack.enter_async_context(working(settings, redis_url, listener))
        if notes.place not in (None, place):
            log.warning("This bot was last served from other data, in %s", notes.place)
        was_refused = notes.was_refused
        notes.served_from(place)
        if was_refused and settings.alert_chat:
            await _alert(settings, settings.alert_chat, "✅ A worker has started again.")
        how, port = "by webhook" if settings.webhook else "by polling", listener.getsockname()[1]
        log.info("Serving @%s %s, and the web on %s:%d", worker.links.bot, how, arguments.host, port)
        if not arguments.redis_url:
            log.info("The data is in %s", arguments.data.absolute())
        if settings.public_url is None:
            log.info("OYAKO_PUBLIC_URL is not set, so games are played in chat and records are sent as files")
        if arguments.redis_url:
            for risk in risks:
                log.warning("%s", risk)
        await until(stopped, worker.telegram)
    log.info("Stopped")


async def _allow_new_data(
    redis: Redis, settings: Settings, notes: MachineNotes, place: str, *, is_afresh: bool
) -> None:
    """Forgets how far the bot had got, if it is meant to begin again. Otherwise missing data stops it."""
    missing = [key for key in (keys.KEYRING, *map(keys.primary, PARTITIONS)) if not await redis.exists(key)]
    if missing and (is_afresh or notes.place != place):
        commit_counts.forget(notes.folder)
    if missing and is_afresh and settings.data:
        commit_counts.forget(settings.data)


async def _alert(settings: Settings, chat: str, text: str) -> None:
    """One attempt, since the worker's own alerts aren't running."""
    async with Client(settings) as client:
        with suppress(TimeoutError):
            await asyncio.wait_for(alerts.send(client, chat, text), _ALERT_SECONDS)
