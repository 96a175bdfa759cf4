"""`/verify` with a link, an id or a file; in reply to one of those; or alone, for one's latest hand."""

from aiogram.exceptions import AiogramError
from aiohttp import ClientError

from engine.refusal import Refusal
from replays.reading import MAX_RECORD_BYTES
from replays.verdict import Check
from service import archive, checking, history
from service.bot.incoming import Document
from service.bot.visit import Visit
from service.checking import Checked
from service.outbox import Button
from service.texts import Html, Texts, lines

_DOWNLOAD_SECONDS = 10
_SHOWN_CHARACTERS = 200


async def verify(visit: Visit) -> None:
    message, quoted = visit.message, visit.message.reply_to_message
    document = message.document or (quoted.document if quoted and not visit.argument else None)
    found = None if document else await _hand_meant(visit)
    data = found.record if found else await _download(visit, document)
    checked = await checking.check_record(visit.services, data)
    public_url = visit.services.links.public_url
    keyboard = []
    if found and public_url:
        keyboard = [
            [Button(visit.texts("bot.button.verify_here"), url=f"{public_url}/verify?link={found.link}")]
        ]
    await visit.reply(_report(checked, visit.texts), keyboard)


async def _hand_meant(visit: Visit) -> archive.Found:
    quoted, redis = visit.message.reply_to_message, visit.services.parlour.redis
    # In a topic every message counts as a reply to the topic's first, which has no text.
    if text := visit.argument or (
        quoted and " ".join([*(e.url or "" for e in quoted.entities), quoted.text]).strip()
    ):
        return await checking.resolve(visit.services, text)
    latest = await history.recent(redis, visit.person.id, 1, visit.room.id if visit.in_group else None)
    if latest and (dossier := await archive.sealed(redis, latest[0].hand)):
        return archive.Found(dossier, named=True)
    raise Refusal("verify_missing")


async def _download(visit: Visit, document: Document | None) -> bytes:
    assert document
    if document.file_size > MAX_RECORD_BYTES:
        raise Refusal("unreadable_too_large")
    try:
        file = await visit.services.bot.download(document.file_id, timeout=_DOWNLOAD_SECONDS)
    except (AiogramError, ClientError, TimeoutError):
        raise Refusal("download_failed") from None
    return file.read(MAX_RECORD_BYTES + 1) if file else b""


def _report(checked: Checked, texts: Texts) -> Html:
    verdict = checked.verdict
    rows = [_row(check, texts) for check in verdict.checks if check.status != "skipped"]
    if not verdict.valid:
        return lines(texts.html("bot.verify.invalid", title=texts("verify.invalid")), "", *rows)
    count = len(verdict.contributors)
    return lines(
        texts.html("bot.verify.valid", title=texts("verify.valid")),
        texts("verify.ours" if checked.ours else "verify.not_ours"),
        "",
        *rows,
        "",
        texts("verify.entropy", count=count) if count else texts("verify.no_entropy"),
        texts("verify.cancelled") if verdict.cancelled else None,
    )


def _row(check: Check, texts: Texts) -> Html:
    if check.status == "passed":
        return lines(f"✓ {texts(f'verify.check.{check.name}')}")
    # Long values, such as a wall, are shown from just before their first difference.
    pairs = enumerate(zip(check.expected or "", check.found or "", strict=False))
    start = max(0, next((place for place, (a, b) in pairs if a != b), 0) - _SHOWN_CHARACTERS // 2)
    return lines(
        f"✗ {texts(f'verify.failed.{check.name}')}",
        texts("verify.event", event=check.event) if check.event else None,
        *(
            texts.html(
                f"verify.{side}", value=texts.html("bot.code", text=value[start : start + _SHOWN_CHARACTERS])
            )
            for side, value in (("expected", check.expected), ("found", check.found))
            if value
        ),
    )
