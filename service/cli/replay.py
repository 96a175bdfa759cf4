"""`oyako replay`: a hand as text. A record that fails a check is not told, as it would mislead."""

import argparse
import sys

from replays.narration import narrate
from replays.reading import read
from service.cli.records import sources
from service.cli.records.checking import Result, judge, unavailable
from service.cli.records.report import outcome
from service.cli.records.terminal import add_language_option, say
from service.cli.verify import EXIT_CODES
from service.errors import SetupError
from service.texts import Texts


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="a record, a match's zip, a replay link, or - for input"
    )
    add_language_option(parser)


def run(arguments: argparse.Namespace) -> int:
    texts = Texts(arguments.language)
    try:
        records = [found for path in sources.expand(arguments.source) for found in sources.load(path)]
    except SetupError as error:
        return _refuse(unavailable(arguments.source, error), texts)
    for found in records:
        result = judge(found, texts)
        if result.status != "valid":
            return _refuse(result, texts)
        if result.conclusion and result.conclusion.outcome != "valid":
            _tell_verdict(result, texts)
        if len(records) > 1:
            say(f"== {found.source}")
        for line in narrate(read(found.data)):
            say(line)
    return 0


def _refuse(result: Result, texts: Texts) -> int:
    _tell_verdict(result, texts)
    return EXIT_CODES[result.status]


def _tell_verdict(result: Result, texts: Texts) -> None:
    for line in outcome(result, texts):
        say(line, sys.stderr)
