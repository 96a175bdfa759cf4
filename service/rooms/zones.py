"""Time zones as rooms store them: a name in the zone database, or an offset such as `UTC+5:30`."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

COMMON = (
    "UTC", "Asia/Shanghai", "Asia/Tokyo", "Asia/Singapore", "Asia/Kolkata", "Asia/Dubai", "Europe/Moscow",
    "Europe/Berlin", "Europe/London", "America/New_York", "America/Los_Angeles", "Australia/Sydney",
)  # fmt: skip
WIDEST_GAP = timedelta(days=2)
"""Between two zones' dates. A stored day that is further ahead than this was written by a wrong clock."""
_OFFSET = re.compile(r"UTC([+-])(\d+):(\d\d)")
_SWAPPED = str.maketrans("+-", "-+")
"""The zone database counts hours westwards: its `Etc/GMT-8` is UTC+8."""


def at_offset(sign: str, hours: int, minutes: int) -> str:
    if minutes:
        return f"UTC{sign}{hours}:{minutes:02}"
    return f"Etc/GMT{sign.translate(_SWAPPED)}{hours}" if hours else "UTC"


def info(zone: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(zone):
        length = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(length if offset[1] == "+" else -length)
    return ZoneInfo(zone)


def local(moment: int, zone: str) -> datetime:
    return datetime.fromtimestamp(moment // 1000, info(zone))


def end_of(day: date, zone: str) -> int:
    """The moment of the midnight after it."""
    return int(datetime.combine(day + timedelta(days=1), time(), info(zone)).timestamp()) * 1000


def is_next_midnight(moment: int, now: int, zone: str) -> bool:
    return moment == end_of(local(now, zone).date(), zone)


def shown(zone: str) -> str:
    return f"UTC{zone.removeprefix('Etc/GMT').translate(_SWAPPED)}" if zone.startswith("Etc/GMT") else zone


def written(moment: int, zone: str) -> str:
    """A time as messages give it: `12-31 20:00 (Asia/Tokyo)`."""
    return f"{local(moment, zone):%m-%d %H:%M} ({shown(zone)})"
