"""`oyako watch`: exit 0 if the public log is sound, 1 with the evidence if not, and 2 if it can't be read."""

import asyncio
import json
import math
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import ClientSession, ClientTimeout

from replays.public_log.checkpoints import is_checkpoint
from replays.reading import as_utf8
from service.cli.records import keys
from service.cli.records.download import SECONDS
from service.cli.records.terminal import say
from service.cli.watching.one_pass import Pass
from service.cli.watching.remote import RemoteLog, Unanswered, server_of
from service.cli.watching.state import Finding, State, kept_in
from service.errors import SetupError
from service.pace import Pace
from service.settings import folder

_MOST_SHOWN = 10
_MOST_COMPARED_BYTES = 5_000_000
_JSON_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the server's address")
    parser.add_argument("--once", action="store_true", help="make one pass, and exit")
    parser.add_argument("--every", type=_positive, default=60, metavar="SECONDS", help="default: 60")
    parser.add_argument(
        "--patience",
        type=_positive,
        default=12,
        metavar="HOURS",
        help="of service, after which an unsealed hand is reported; default: 12",
    )
    parser.add_argument(
        "--key",
        action="append",
        default=[],
        help="accept only this signer: 64 hex digits, or a saved keys.json; may be repeated",
    )
    parser.add_argument(
        "--compare",
        type=folder,
        action="append",
        default=[],
        metavar="FILE",
        help="what somebody else was shown: a checkpoint, a record or saved evidence; may be repeated",
    )
    parser.add_argument(
        "--accept", action="store_true", help="report what is found once more, and then go on"
    )
    parser.add_argument(
        "--state", type=folder, metavar="FOLDER", help="default: in ~/.local/state/oyako/watch"
    )
    parser.epilog = "Exit code: 0 no fault found; 1 a fault, with its evidence; 2 the log can't be read."


def run(arguments: Namespace) -> int:
    server = server_of(arguments.url)
    states = folder(os.environ.get("XDG_STATE_HOME") or "~/.local/state") / "oyako" / "watch"
    place = arguments.state or states / re.sub(r"[^\w.-]", "_", server.partition("://")[2])
    with kept_in(place) as state:
        return asyncio.run(_watch(arguments, server, state, place))


async def _watch(arguments: Namespace, server: str, state: State, place: Path) -> int:
    pinned = [key for argument in arguments.key for key in keys.pinned(argument)]
    compared = [note for file in arguments.compare for note in _checkpoints_in(file)]
    is_accepting, last_line = arguments.accept, ""
    async with ClientSession(timeout=ClientTimeout(SECONDS), trust_env=True) as http:
        while True:
            one = Pass(RemoteLog(http, server), state, Pace().now(), arguments.patience)
            try:
                await one.run(pinned, compared)
            except Unanswered as error:
                if arguments.once and not state.findings():
                    raise
                line = f"The log can't be read: {error}."
            else:
                compared, line = [], _summary(state)
            findings = state.findings()
            for text in (*one.news, *_report(findings, place, is_accepting), *[line] * (line != last_line)):
                say(text)
            sys.stdout.flush()
            if is_accepting:
                state.accept()
            elif findings:
                return 1
            if arguments.once:
                return 0
            is_accepting, last_line = False, line
            await asyncio.sleep(arguments.every)


def _summary(state: State) -> str:
    progress, faults = state.progress, len(state.findings())
    counts = (
        f"Entries checked: {progress.size:,}. Hands not yet sealed: {len(state.running(progress.served)):,}."
    )
    return f"{counts} Faults: {faults:,}." if faults else f"{counts} No fault found."


def _report(findings: Sequence[Finding], place: Path, is_accepting: bool) -> Iterator[str]:
    """Saves each finding's evidence, and shows that of the first few."""
    for number, finding in enumerate(findings):
        file = place / f"{finding.name[:32]}.json"
        file.write_bytes(msgspec.json.format(msgspec.json.encode(finding)) + b"\n")
        if number >= _MOST_SHOWN:
            continue
        yield finding.text
        for note in (finding.fork.earlier, finding.fork.later) if finding.fork else ():
            yield from (f"    {line}".rstrip() for line in note.split("\n"))
        yield from (f"    entry {each.index}: {each.entry.hex()}" for each in finding.entries)
        yield f"  The evidence is in {file}"
    if len(findings) > _MOST_SHOWN:
        yield f"And {len(findings) - _MOST_SHOWN:,} more, with their evidence in {place}"
    if findings:
        yield (
            "Accepted, and not reported again." if is_accepting else "Once you know why, go on with --accept."
        )


def _checkpoints_in(file: Path) -> list[str]:
    """The file itself, or those of its JSON strings that are checkpoints."""
    try:
        with file.open("rb") as stream:
            text = as_utf8(stream.read(_MOST_COMPARED_BYTES)).decode(errors="replace")
    except OSError as error:
        raise SetupError(f"can't read {file}: {error.strerror}") from None
    candidates = [text.replace("\r\n", "\n").strip() + "\n"]
    for string in _JSON_STRING.findall(text):
        with suppress(ValueError):
            candidates.append(json.loads(string))
    if notes := list(dict.fromkeys(filter(is_checkpoint, candidates))):
        return notes
    raise SetupError(f"{file} holds no checkpoint")


def _positive(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text)) and 0 < number <= 1e6:
            return number
    raise ArgumentTypeError(f"{text!r} is not a number above 0 and up to a million")
