"""`oyako replay`: a hand as text. Only a valid record is told, as any other would mislead."""

import argparse
import sys

from replays.narration import narrate
from replays.reading import read
from service.cli.records import sources
from service.cli.records.checking import Result, judge, unavailable
from service.cli.records.report import outcome
from service.cli.records.terminal import say
from service.cli.verify import EXIT_CODES
from service.errors import SetupError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="a record, a match's zip, a replay link, or - for input"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        records = [found for path in sources.expand(arguments.source) for found in sources.load(path)]
    except SetupError as error:
        return _refuse(unavailable(arguments.source, error))
    for found in records:
        result = judge(found)
        if result.status != "valid":
            return _refuse(result)
        if len(records) > 1:
            say(f"== {found.source}")
        for line in narrate(read(found.data)):
            say(line)
    return 0


def _refuse(result: Result) -> int:
    for line in outcome(result):
        say(line, sys.stderr)
    return EXIT_CODES[result.status]
