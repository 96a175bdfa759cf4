"""Time zones as people name them."""

import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from engine.refusal import Refusal

COMMON = (
    "UTC", "Asia/Shanghai", "Asia/Tokyo", "Asia/Singapore", "Asia/Kolkata", "Asia/Dubai", "Europe/Moscow",
    "Europe/Berlin", "Europe/London", "America/New_York", "America/Los_Angeles", "Australia/Sydney",
)  # fmt: skip
_ALIASES = {
    **dict.fromkeys(("beijing", "guiyang", "china", "北京", "上海", "贵阳", "中国"), "Asia/Shanghai"),
    **dict.fromkeys(("jst", "東京", "东京", "日本"), "Asia/Tokyo"),
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?0?(\d{1,2})(?::00)?")
_SWAPPED = str.maketrans("+-", "-+")
"""The zone database counts hours westwards: its `Etc/GMT-8` is UTC+8."""


def named(text: str) -> str:
    """The zone for `Europe/Paris`, `new york` or `UTC+8`, in any case and width."""
    word = "_".join(unicodedata.normalize("NFKC", text).lower().replace("−", "-").split())
    if offset := _OFFSET.fullmatch(word):
        word = f"etc/gmt{offset[1].translate(_SWAPPED)}{offset[2]}"
    if word not in _zones():
        raise Refusal("unknown_zone")
    return _zones()[word]


def shown(zone: str) -> str:
    return f"UTC{zone.removeprefix('Etc/GMT').translate(_SWAPPED)}" if zone.startswith("Etc/GMT") else zone


@cache
def _zones() -> dict[str, str]:
    zones = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    cities = {zone.rpartition("/")[2].lower(): zone for zone in zones}
    return cities | {zone.lower(): zone for zone in zones} | _ALIASES
