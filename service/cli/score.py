"""`oyako score`: settles mahjong end positions with the code that settles real hands."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from engine.zhuoji.chickens import flip_of
from engine.zhuoji.position import Position
from engine.zhuoji.possible import Impossible
from engine.zhuoji.settlement import settle
from engine.zhuoji.view import Flip, Payment, SeatResult, Settlement
from engine.zhuoji.written import read_position
from replays.reading import Unreadable, as_utf8, check_depth
from replays.zhuoji.narration import REASONS, WINS
from service.cli.records.terminal import say
from service.errors import SetupError

MAX_BYTES = 20_000_000
_REFUSED = 2
_GAP = re.compile(r"[\s,\ufeff\x1a]*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one JSON position, or one on each line; - for stdin")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each position")


def run(arguments: argparse.Namespace) -> int:
    """A refused position is reported in its place, and the others are still scored."""
    written, status = list(_values(_read(arguments.file))), 0
    if not written:
        raise SetupError("the file holds no position")
    for where, data in written:
        try:
            position = read_position(data.get("position", data) if isinstance(data, dict) else data)
        except Impossible as cause:
            status = _REFUSED
            say(f"oyako: {where}: {cause}", sys.stderr)
            if arguments.json:
                print(json.dumps({"error": f"{where}: {cause}"}))
            continue
        if arguments.json:
            print(_as_json(settle(position)))
            continue
        if len(written) > 1:
            say(f"--- {where}")
        for line in _in_words(position, settle(position)):
            say(line)
    return status


def _read(name: str) -> str:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SetupError(f"can't read {name!r} ({error.strerror})") from None
    if len(data) > MAX_BYTES:
        raise SetupError(f"the file is over {MAX_BYTES // 1_000_000} MB; split it")
    data = as_utf8(data)
    try:
        check_depth(data)
    except Unreadable:
        raise SetupError("the file nests brackets deeper than any position") from None
    # Only a case's name is free text, so a legacy encoding loses nothing that is scored.
    return re.sub(r"\r\n?", "\n", data.decode(errors="replace"))


def _values(text: str) -> Iterator[tuple[str, object]]:
    """Each JSON value with where it begins, however it is laid out. A list gives its members."""
    decoder, line, start, end = json.JSONDecoder(object_pairs_hook=_once_each), 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise SetupError(f"line {error.lineno}, column {error.colno}: not JSON ({error.msg})") from None
        except (ValueError, RecursionError) as error:
            raise SetupError(f"line {line}: {str(error)[:100]}") from None
        if isinstance(value, list):
            yield from ((f"line {line}, item {number}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _once_each(fields: list[tuple[str, object]]) -> dict[str, object]:
    result: dict[str, object] = {}
    for name, value in fields:
        if name in result and result[name] != value:
            raise ValueError(f"the field {name!r} is given twice")
        result[name] = value
    return result


def _as_json(result: Settlement) -> str:
    return msgspec.json.encode(
        {
            "net": [seat.points for seat in result.seats],
            "next_dealer": result.next_dealer,
            "chips": [seat.chips for seat in result.seats],
            "ready": [seat.ready for seat in result.seats],
            "payments": result.payments,
        }
    ).decode()


def _in_words(position: Position, result: Settlement) -> Iterator[str]:
    ending = position.ending
    if ending.kind == "exhausted":
        yield "Nobody wins."
    else:
        how = WINS[ending.kind].format(giver=f"seat {ending.giver}")
        yield from (f"Seat {winner} wins with {ending.tile} {how}." for winner in ending.winners)
    if position.flip:
        yield f"The flip {position.flip} {_effect(flip_of(position.flip, position.rules))}."
    for paid in result.payments:
        yield f"  seat {paid.payer} pays seat {paid.payee} {paid.points:>3}  for {_why(paid)}"
    for seat, own in enumerate(result.seats):
        yield f"Seat {seat}: {own.points:>+4} points, {own.chips:>+5} chips  {_standing(own)}"
    yield f"Seat {result.next_dealer} deals next."


def _effect(flip: Flip) -> str:
    if flip.wind:
        return "blows every chicken away"
    effects = (
        f"{tile} {'golden' if tile in flip.golden_chickens else 'a chicken'}" for tile in flip.chickens
    )
    return f"makes {' and '.join(effects)}"


def _why(paid: Payment) -> str:
    return f"{_worked_out(paid)}, doubled in the last hand" if paid.times > 1 else _worked_out(paid)


def _worked_out(paid: Payment) -> str:
    if paid.reason == "bid":
        return f"{REASONS[paid.reason]}: {paid.each}"
    if paid.reason == "dealer_streak":
        return f"{REASONS[paid.reason]}: {paid.count} x {paid.each}"
    what = f"{paid.hand or paid.tile}{' golden' if paid.golden else ''}"
    parts = [f"{what} {paid.each}" if paid.hand else f"{what} at {paid.each}"]
    parts += (f"{bonus.name} {bonus.points}" for bonus in paid.bonuses)
    value = " + ".join(parts).replace("_", " ")
    if paid.count > 1:
        value = f"{paid.count} x ({value})" if paid.bonuses else f"{paid.count} x {value}"
    return f"{REASONS[paid.reason]}: {value}"


def _standing(own: SeatResult) -> str:
    notes = ["won" if own.hand else f"ready on {' '.join(own.waits)}" if own.ready else "not ready"]
    notes += ["burned"] if own.burned else []
    notes += ["capped"] if own.capped else []
    return ", ".join(notes)
