"""Verdicts in words, for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from replays.chains import Break
from replays.deep import Replayed
from replays.verdict import CLAIMS, Check, Verdict
from service.cli.records.checking import Result

_MARKS = {"passed": "ok", "failed": "FAILED", "skipped": "skipped"}
_MOST_LISTED = 40
"""Past this many records the valid ones are only counted, so that the others stand out."""


def report(results: Sequence[Result], breaks: Sequence[Break], pinned: bool) -> Iterator[str]:
    for result in results:
        if result.status != "valid" or len(results) <= _MOST_LISTED:
            yield from outcome(result)
    if len(results) == 1 and results[0].verdict:
        yield ""
        yield from _checklist(results[0], results[0].verdict, pinned)
    for found in breaks:
        yield f"{found.kind.upper()} in table {found.table}: {found.reason} ({', '.join(found.sources)})"
    if len(results) > 1:
        counts = Counter(result.status for result in results)
        yield ""
        yield f"{len(results):,} records: " + ", ".join(f"{n:,} {status}" for status, n in counts.items())
    if any(result.computers is not None for result in results):
        yield ""
        yield from _computers([one for result in results for one in result.computers or ()])
    valid = [(result, result.verdict) for result in results if result.verdict and result.status == "valid"]
    if valid:
        yield ""
        yield _entropy([verdict for _, verdict in valid])
        for signer in dict.fromkeys(tuple(_signer(result, verdict, pinned)) for result, verdict in valid):
            yield from signer


def outcome(result: Result) -> Iterator[str]:
    if result.verdict is None:
        yield f"{result.source}: unreadable: {result.message}"
    elif failure := result.verdict.failure:
        yield f"{result.source}: INVALID at event {failure.event}: {failure.reason}"
        yield from _difference(failure)
    elif strayed := [one for one in result.computers or () if one.status == "failed"]:
        first = min(strayed, key=lambda one: one.event or 0)
        reason = f"{first.computer} makes another move from what seat {first.seat} could see"
        yield f"{result.source}: INVALID at event {first.event}: {reason}"
        yield from _difference(first)
    else:
        yield f"{result.source}: valid ({_hand(result.verdict)})"


def _computers(replayed: Sequence[Replayed]) -> Iterator[str]:
    if not replayed:
        yield "No computer player made a move."
    for computer in sorted({one.computer for one in replayed}):
        own = [one for one in replayed if one.computer == computer]
        count, statuses = sum(one.moves for one in own), {one.status for one in own}
        moves = f"{count:,} {'move' if count == 1 else 'moves'}"
        if "skipped" in statuses:
            yield f"{computer}: {moves} not checked, as this version of Oyako doesn't ship that player."
        elif "failed" in statuses:
            yield f"{computer}: FAILED. Not all of its {moves} follow from the seat's own view."
        else:
            yield f"{computer}: {moves} played again from the seat's own view, with the same result."


def _difference(failure: Check | Replayed) -> Iterator[str]:
    if failure.expected is not None:
        yield f"  expected  {failure.expected}"
        yield f"  found     {failure.found}"


def _hand(verdict: Verdict) -> str:
    assert verdict.opened, "a valid record has its opening"
    hand = f"{verdict.opened.game}, hand {verdict.opened.number} of table {verdict.opened.table}"
    return f"{hand}, cancelled" if verdict.cancelled else hand


def _checklist(result: Result, verdict: Verdict, pinned: bool) -> Iterator[str]:
    claims = CLAIMS if pinned or not result.server else CLAIMS | {"signer": "the link's server lists the key"}
    for check in verdict.checks:
        yield f"  {_MARKS[check.status]:<8} {claims[check.name]}"
    if verdict.valid and verdict.opened:
        yield ""
        yield f"The commitment, to compare with the one you saw before play: {verdict.opened.commitment}"


def _entropy(verdicts: Sequence[Verdict]) -> str:
    without = sum(not verdict.contributors for verdict in verdicts)
    if without:
        where = "" if len(verdicts) == 1 else f" in {without:,} of {len(verdicts):,} valid hands"
        return f"Nobody added entropy{where}, so nothing shows that the house didn't pick its secret."
    if len(verdicts) > 1:
        return "Players added entropy to every valid hand."
    count = len(verdicts[0].contributors)
    return f"{count} {'player' if count == 1 else 'players'} added entropy after the commitment."


def _signer(result: Result, verdict: Verdict, pinned: bool) -> Iterator[str]:
    yield f"Signed with the key {verdict.key}"
    if pinned:
        yield "  You gave this key, so the signer is whoever you got it from."
        if result.published is False:
            yield f"  {result.server} doesn't list it."
    elif result.published:
        yield f"  {result.server} lists this key. That shows that the server stands by the record today,"
        yield "  not that it never signed another version: record and list come from the same place."
        yield "  To hold it to one key, save its /keys.json and pass that with --key."
    else:
        if result.server:
            yield f"  {result.server} gave no list of its keys."
        yield "  Anyone can sign a made-up hand with a key of their own. To check whose this is, pass --key."
