"""Evidence among the files that `oyako verify` is given, and its judgement for a terminal."""

from collections.abc import Iterator, Sequence

from replays.evidence import Judgement, judge
from replays.public_log.keys import ListedKey
from service.texts import Texts

_SHOWN_CHARACTERS = 1_000


def judged(data: bytes, trusted: Sequence[ListedKey] | None) -> Judgement:
    """A thief can sign anything with a revoked key, so what that signed counts for nothing."""
    revoked = {each.key for each in trusted or () if each.revoked is not None}
    return judge(data, {each.key for each in trusted} - revoked if trusted else None)


def report(source: str, judgement: Judgement, texts: Texts) -> Iterator[str]:
    yield f"{source}: {texts(f'witness.evidence.{judgement.outcome}')}"
    yield f"  {texts(f'witness.evidence.{judgement.outcome}.why')}"
    for finding in judgement.findings:
        yield f"  {texts(f'witness.charge.{finding.charge}')}"
        for side, value in (("signed", finding.signed), ("recorded", finding.recorded)):
            if value:
                label = texts(f"witness.evidence.{side}")
                yield f"    {texts('verify.labelled', label=label, value=value[:_SHOWN_CHARACTERS])}"
    for key in judgement.keys:
        yield f"  {texts('verify.command.key', key=key)}"
