"""Compares the records of one run, and fails any that a trusted record contradicts."""

from collections.abc import Sequence

from msgspec.structs import replace

from replays import chains, comparing
from replays.conclusion import conclude
from replays.reading import read
from service.cli.records.checking import Checked, Result

_MOST_COMPARED = 5


def weigh(checked: Sequence[Checked]) -> list[Result]:
    trusted = [
        (result, data)
        for result, data in checked
        if result.conclusion and result.conclusion.outcome == "valid"
    ]
    heads = {result.source: result.verdict.head for result, _ in trusted if result.verdict}
    breaks = chains.breaks((result.source, result.verdict) for result, _ in trusted if result.verdict)
    forked = {heads[source] for found in breaks if found.kind == "fork" for source in found.sources}
    by_hand: dict[str | None, list[tuple[str, bytes]]] = {}
    for result, data in trusted:
        if data and result.verdict and result.verdict.opened:
            by_hand.setdefault(result.verdict.opened.hand, []).append((result.source, data))

    def weighed(result: Result, data: bytes | None) -> Result:
        if not (result.verdict and result.conclusion):
            return result
        source, difference = _first_rival(data, by_hand) if data and by_hand else (None, None)
        if result.conclusion.failure:
            conclusion = replace(result.conclusion, difference=difference)
        else:
            has_rival = result.verdict.head in forked
            conclusion = conclude(result.verdict, result.conclusion.signer, difference, has_rival=has_rival)
        return replace(result, conclusion=conclusion, compared_with=source)

    return [weighed(result, data) for result, data in checked]


def _first_rival(
    data: bytes, by_hand: dict[str | None, list[tuple[str, bytes]]]
) -> tuple[str | None, comparing.Difference | None]:
    record = read(data)
    for source, other in by_hand.get(comparing.claim(record).hand, [])[:_MOST_COMPARED]:
        if other != data and (difference := comparing.difference(read(other), record)):
            return source, difference
    return None, None
