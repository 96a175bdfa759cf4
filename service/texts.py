"""Players' texts, from the catalogs that the bot shares with the web."""

import html
from typing import Literal, get_args

from replays.names import isolated
from replays.texts import catalog

Language = Literal["en", "zh", "ja"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
UNBROKEN = "\u00a0"
"""A space at which no line ends."""


class Html(str):
    """Text that is already safe as HTML."""

    __slots__ = ()


def lines(*parts: str | None, separator: str = "\n") -> Html:
    """Joins the parts that aren't None, escaping those that aren't `Html`."""
    return Html(separator.join(escape(part) for part in parts if part is not None))


def in_one_piece(text: str) -> str:
    return text.replace(" ", UNBROKEN)


def language_of(code: str | None) -> Language:
    """Ours for an IETF tag such as `zh-hans`, and English for any other."""
    primary = (code or "").lower().replace("_", "-").partition("-")[0]
    return next((language for language in LANGUAGES if language == primary), "en")


def escape(value: object) -> Html:
    return value if isinstance(value, Html) else Html(html.escape(str(value)))


class Texts:
    """One language. Integers get thousands separators, and `<key>.one` is preferred when `count` is 1."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._catalog = catalog(language)

    def __call__(self, key: str, /, **values: object) -> str:
        """Plain text, for buttons and toasts."""
        return self._template(key, values).format_map({name: _shown(value) for name, value in values.items()})

    def __contains__(self, key: str) -> bool:
        return key in self._catalog

    def html(self, key: str, /, **values: object) -> Html:
        """The text's own tags stay, and every value that isn't `Html` is escaped."""
        safe = {name: escape(_shown(value)) for name, value in values.items()}
        return Html(self._template(key, values).format_map(safe))

    def _template(self, key: str, values: dict[str, object]) -> str:
        singular = self._catalog.get(f"{key}.one") if values.get("count") == 1 else None
        return singular or self._catalog[key]


def _shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Html) and "\u2068" not in value:
        return isolated(value)
    return f"{value:,}".replace("-", "−") if isinstance(value, int) else value
