"""Time zones as people name them: by city, country, region or offset, in English, Chinese or Japanese."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from engine.refusal import Refusal
from service.rooms import numerals, zones

_LOCALES = ("en", "zh", "zh_Hant", "ja")
_ALIASES = {
    "UTC": "gmt, z, zulu, 世界时, 协调世界时, 協定世界時, 格林威治, 格林尼治, グリニッジ",
    "Asia/Shanghai": "china, 中国, 中國, beijing, peking, 北京, guiyang, 贵阳, 貴陽, guizhou, 贵州, 貴州, "
    "guangzhou, 广州, shenzhen, 深圳, chengdu, 成都, 重庆, hangzhou, 杭州, wuhan, 武汉, nanjing, 南京, 昆明",
    "Asia/Tokyo": "jst, osaka, 大阪, kyoto, 京都, nagoya, 名古屋, sapporo, 札幌, fukuoka, 福岡, 横浜",
    "Asia/Hong_Kong": "hk, hkt, 香港",
    "Asia/Macau": "澳门, 澳門, マカオ",
    "Asia/Seoul": "kst, korea",
    "Asia/Singapore": "sgt",
    "Asia/Kolkata": "ist, delhi, new delhi, 新德里, mumbai, 孟买, bangalore, bengaluru",
    "Asia/Ho_Chi_Minh": "hanoi, 河内, ハノイ",
    "Europe/Moscow": "msk",
    "Europe/Berlin": "cet, cest, munich, frankfurt",
    "Europe/London": "uk, bst, britain, england",
    "Europe/Zurich": "geneva",
    "America/New_York": "et, est, edt, eastern, nyc, boston, miami, washington dc, 美东, 美国东部",
    "America/Chicago": "ct, cdt, central, houston, dallas",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, la, california, san francisco, 旧金山, サンフランシスコ, "
    "seattle, 西雅图, 美西, 美国西部, 太平洋",
    "Australia/Sydney": "aest, aedt, canberra",
    "Pacific/Honolulu": "hawaii, 夏威夷, ハワイ",
}
"""What people say that neither the zone database nor Unicode's CLDR lists."""
_TIME = re.compile(r"(?<=.)(?:standard|标准|標準)?(?:time|timezone|时间|時間|时区|時區|時|市)$")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:(?::|(?<=\d\d))([0-5]\d)|\.(5|75))?")
_BELT = re.compile(r"([东東西])(.{1,2})[区區]")
"""东八区 is UTC+8."""
_FURTHEST_MINUTES = {"+": 14 * 60, "-": 12 * 60}


def named(text: str) -> str:
    """The zone, as a room stores it."""
    compact = "".join(unicodedata.normalize("NFKC", text).lower().split()).replace("−", "-").rstrip(".。")
    if offset := _OFFSET.fullmatch(compact):
        sign, hours, minutes, part = offset.groups("0")
        return _at_offset(sign, 60 * Fraction(f"{int(hours)}.{part}") + int(minutes))
    if (belt := _BELT.fullmatch(compact)) and (number := numerals.read(belt[2])):
        return _at_offset("-" if belt[1] == "西" else "+", 60 * number)
    if any(character.isdecimal() for character in compact):  # Without its sign, Etc/GMT+8 is Etc/GMT-8.
        zone = next((zone for zone in _database() if zone.lower() == compact), None)
    else:
        zone = _names().get(_folded(text))
    if zone is None:
        raise Refusal("unknown_zone")
    return zone


def _at_offset(sign: str, minutes: Fraction) -> str:
    if minutes > _FURTHEST_MINUTES[sign] or minutes % 15:
        raise Refusal("unknown_zone")
    return zones.at_offset(sign, *divmod(int(minutes), 60))


def _folded(name: str) -> str:
    """The name without case, accents, punctuation or a closing word for "time"."""
    return _TIME.sub("", "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())))


@cache
def _database() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


@cache
def _names() -> dict[str, str]:
    """The zones by name. Where two have one name, the later source wins."""
    names = [*_regions(), *((zone, zone) for zone in sorted(_database())), *_countries(), *_cities()]
    names += [(name, zone) for zone, aliases in _ALIASES.items() for name in aliases.split(",")]
    return {_folded(name): zone for name, zone in [*names, ("utc", "UTC")] if zone in _database()}


def _cities() -> Iterator[tuple[str, str]]:
    for zone in sorted(_database(), key=lambda zone: (zone in get_global("zone_territories"), zone)):
        if "/" in zone:
            yield zone.rpartition("/")[2], zone
    for locale in map(Locale.parse, _LOCALES):
        yield from (
            (names["city"], _current(zone)) for zone, names in locale.time_zones.items() if "city" in names
        )
    yield from ((zone.rpartition("/")[2], zone) for zone in zones.COMMON)


def _countries() -> Iterator[tuple[str, str]]:
    """The countries that keep one time throughout."""
    regions = get_global("meta_zones")
    for country, members in get_global("territory_zones").items():
        if len({regions.get(zone) for zone in members}) == 1:
            for locale in map(Locale.parse, _LOCALES):
                if name := locale.territories.get(country):
                    yield name, _best_known(members)


def _regions() -> Iterator[tuple[str, str]]:
    """The names of times that regions share, such as "Central European Time"."""
    members = defaultdict(list)
    for zone, region in get_global("meta_zones").items():
        members[region].append(zone)
    for locale in map(Locale.parse, _LOCALES):
        for region in members.keys() & locale.meta_zones.keys():
            for name in locale.meta_zones[region].get("long", {}).values():
                yield name, _best_known(members[region])


def _best_known(members: Iterable[str]) -> str:
    return min(
        map(_current, members), key=lambda zone: (zone not in zones.COMMON, zone not in _chief(), zone)
    )


@cache
def _chief() -> frozenset[str]:
    """The zones that CLDR picks to stand for a region, when it maps Windows' shorter list."""
    return frozenset(map(_current, get_global("windows_zone_mapping").values()))


def _current(zone: str) -> str:
    """A zone's present name. CLDR keeps its first name for ever, such as Asia/Calcutta."""
    current: str = get_global("zone_aliases").get(zone, zone)
    return current
