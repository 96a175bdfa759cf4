"""Telegram's HTML dialect, and the spans that it finds in plain text by itself."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from service.sandbox import addresses
from service.sandbox.errors import ApiError, bad_request
from service.sandbox.model import Entity

TAGS = {
    "a": "text_link",
    "b": "bold",
    "blockquote": "blockquote",
    "code": "code",
    "del": "strikethrough",
    "em": "italic",
    "i": "italic",
    "ins": "underline",
    "pre": "pre",
    "s": "strikethrough",
    "span": "spoiler",
    "strike": "strikethrough",
    "strong": "bold",
    "tg-spoiler": "spoiler",
    "u": "underline",
}
NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
TAG_START = re.compile(r"<(/?)([^\s>]*)")
TAG_END = re.compile(r"\s*>")
DETECTED = re.compile(
    r"(?P<url>https?://[^\s<>\"]*[^\s<>\".,;:!?)。，）])"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{4,32})(?!\w)"
)


class OpenTag(NamedTuple):
    name: str
    attributes: dict[str, str]
    offset: int


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parse_html(html: str, origin: str) -> tuple[str, list[Entity]]:
    text, position = "", 0
    entities: list[Entity] = []
    open_tags: list[OpenTag] = []
    while tag := TAG_START.search(html, position):
        text += _unescape(html[position : tag.start()])
        closing, name = tag[1], tag[2].lower()
        where = f"at byte offset {len(html[: tag.start()].encode())}"
        if not closing and name not in TAGS:
            raise _unparsable(f'Unsupported start tag "{name}" {where}')
        attributes, position = ({}, tag.end()) if closing else _attributes(html, tag.end())
        if not (end := TAG_END.match(html, position)):
            raise _unparsable(f"Unclosed {'end' if closing else 'start'} tag {where}")
        position = end.end()
        if not closing:
            if name == "span" and attributes.get("class") != "tg-spoiler":
                raise _unparsable(f'Tag "span" must have class "tg-spoiler" {where}')
            open_tags.append(OpenTag(name, attributes, utf16_length(text)))
            continue
        if not open_tags:
            raise _unparsable(f"Unexpected end tag {where}")
        opened = open_tags.pop()
        if name != opened.name:
            raise _unparsable(f'Unmatched end tag {where}, expected "</{opened.name}>", found "</{name}>"')
        entities += _entities(opened, utf16_length(text), origin)
    if open_tags:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{open_tags[-1].name}"')
    return text + _unescape(html[position:]), entities[::-1]


def tidy(text: str, entities: list[Entity]) -> tuple[str, list[Entity]]:
    """Trims the text and marks its commands, mentions and addresses, as Telegram does on arrival."""
    lead = utf16_length(text) - utf16_length(text.lstrip())
    text = text.strip()
    spans = []
    for entity in entities:
        start = max(entity.offset - lead, 0)
        end = min(entity.offset + entity.length - lead, utf16_length(text))
        if start < end:
            spans.append(replace(entity, offset=start, length=end - start))
    opaque = [span for span in spans if span.type in ("code", "pre", "text_link")]
    for match in DETECTED.finditer(text):
        start, end = utf16_length(text[: match.start()]), utf16_length(text[: match.end()])
        if not any(span.offset < end and start < span.offset + span.length for span in opaque):
            spans.append(Entity(str(match.lastgroup), start, end - start))
    return text, sorted(dict.fromkeys(spans), key=lambda span: (span.offset, -span.length))


def _attributes(html: str, position: int) -> tuple[dict[str, str], int]:
    found = {}
    while match := ATTRIBUTE.match(html, position):
        found[match[1].lower()] = _unescape(match[2] or match[3] or match[4] or "")
        position = match.end()
    return found, position


def _entities(tag: OpenTag, end: int, origin: str) -> list[Entity]:
    kind, length = TAGS[tag.name], end - tag.offset
    if kind == "text_link":
        # Telegram keeps the words of a bad link, and drops the link without complaint.
        url = tag.attributes.get("href", "")
        return [Entity(kind, tag.offset, length, url)] if addresses.is_link(url, origin) else []
    if kind == "blockquote" and "expandable" in tag.attributes:
        kind = "expandable_blockquote"
    return [Entity(kind, tag.offset, length)]


def _unescape(html: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[1]:
            return NAMED_CHARACTERS[match[1]]
        code = int(match[2]) if match[2] else int(match[3], 16)
        return chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else match[0]

    return CHARACTER.sub(character, html)


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")
