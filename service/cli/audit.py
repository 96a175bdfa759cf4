"""`oyako audit`."""

import asyncio
from argparse import ArgumentParser, Namespace

import msgspec

from service.cli.operating import add_redis_options, stored_data
from service.operations.audit import audit
from service.operations.report import Report
from service.wiring import GAMES, rewards_of


def configure(parser: ArgumentParser) -> None:
    add_redis_options(parser)
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(arguments: Namespace) -> int:
    report = asyncio.run(_audit(arguments))
    if arguments.json:
        print(msgspec.json.encode(report).decode())
    else:
        for difference in report.differences:
            print(difference)
        print(
            f"Rooms: {report.rooms:,}. Wallets: {report.wallets:,}. Ledger entries: {report.entries:,}. "
            f"Records: {report.records:,}. Running hands: {report.running_hands:,}."
        )
        print(
            f"Entries in the public log: {report.log_entries:,}. Forks that it admits: {report.log_forks:,}."
        )
        print(f"Differences: {len(report.differences):,}." if report.differences else "Every chip adds up.")
    return 1 if report.differences else 0


async def _audit(arguments: Namespace) -> Report:
    async with stored_data(arguments) as redis:
        return await audit(redis, rewards_of(GAMES))
