import pytest

from engine.refusal import Refusal
from service.rooms import zone_names, zones

NAMES = {
    "Europe/Zurich": "Zürich, ZURICH, 苏黎世, チューリッヒ, Switzerland",
    "Asia/Shanghai": "北京时间, 北京時間, 贵阳, China Standard Time, 中国标准时间, Beijing time",
    "Asia/Tokyo": "東京, 东京, 日本時間, JST, japan, ｔｏｋｙｏ",
    "America/Sao_Paulo": "São Paulo, sao_paulo, 圣保罗",
    "America/Los_Angeles": "PST, Pacific Time, los angeles, ロサンゼルス",
    "Asia/Kolkata": "India, 加尔各答, asia/kolkata",
    "UTC+5:30": "UTC+5:30, utc +05:30, +0530, GMT+5.5, ＵＴＣ＋５：３０",
    "UTC-3": "GMT-3, UTC−03:00, 西三区, Etc/GMT+3",
    "UTC+8": "东八区, +8",
    "UTC": "utc, GMT, UTC+0",
}


@pytest.mark.parametrize("zone", NAMES)
def test_a_zone_is_found_by_each_of_its_names(zone):
    found = {name: zones.shown(zone_names.named(name)) for name in NAMES[zone].split(", ")}
    assert found == dict.fromkeys(found, zone)


@pytest.mark.parametrize("name", ["", "time", "CST", "United States", "UTC+15", "UTC+5:07", "+100"])
def test_a_name_that_could_mean_several_zones_or_none_is_refused(name):
    with pytest.raises(Refusal, match="unknown_zone"):
        zone_names.named(name)


@pytest.mark.parametrize(("name", "time"), [("UTC+5:30", "01-15 13:30"), ("UTC-9:30", "01-14 22:30")])
def test_an_offset_that_the_database_lacks_tells_the_time(name, time):
    assert zones.written(1_800_000_000_000, zone_names.named(name)) == f"{time} ({name})"
