"""Periods as people type them."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.refusal import Refusal
from service.history.period_words import read
from service.history.periods import key_of

NOW = datetime(2027, 1, 14, 1, 30)
"""The small hours of a Thursday, which are still Wednesday's evening."""

TYPED = {
    "tonight": "|tonight|Today|今晚|今天|今夜|ｔｏｎｉｇｈｔ",
    "all": "all|all time|全部|全期間|通算",
    "2027-01-12": "yesterday|last night|昨晚|昨天的|昨日|Tuesday|周二|星期二|火曜日|1/12|1月12日"
    "|一月十二号|jan 12|12th",
    "2027-01-11": "前天|一昨日|おととい|2 days ago|两天前|2日前|本周一|the day before yesterday",
    "2027-01-08": "friday|last Friday|on Friday night|上周五|先週の金曜|礼拜五",
    "2027-01-06": "last wednesday",
    "2026-12-30": "2026-12-30|2026/12/30|20261230|12-30|30/12|30.12.2026|Dec 30|30 December 2026"
    "|December 30, 2026"
    "|2026年12月30日|１２月３０日|30号",
    "2024-02-29": "feb 29",
    "2027-w02": "week|this week|本周|这个星期|這週|今週",
    "2026-w53": "2026-W53|2 weeks ago|上上周|先々週",
    "2027-w01": "last week|上周|上个礼拜|先週",
    "2027-01": "month|this month|本月|这个月|今月|January|1月",
    "2026-12": "last month|上个月|先月|dec|December 2026|dec 2026|12月|十二月份|2026-12|2026年12月",
    "2026-10": "october|oct",
    "2026": "last year|去年|昨年|2026|2026年",
    "2027-01-09~2027-01-10": "weekend|last weekend|周末|上周末|週末",
    "2027-01-07~2027-01-13": "7 days|last 7 days|past week|7d|最近7天|近七天|最近一周|過去7日間"
    "|seven days|since jan 7"
    "|1月7日以来|1月7日から|thursday to today",
    "2026-10-14~2027-01-13": "3 months|最近三个月|過去3ヶ月",
    "2026-12-01~2026-12-15": "12-01 to 12-15|12/1-12/15|12-01 - 12-15|dec 1-15|from Dec 1 to Dec 15"
    "|12月1日到15日"
    "|从12月1号至12月15号|12月1日から15日まで|2026-12-01..2026-12-15|12/1〜12/15",
    "2026-12-28~2027-01-03": "12/28-1/3|dec 28 to jan 3",
    "2026-10-01~2026-12-31": "october to december|10月到12月",
    "2701132000~2701132300": "20:00-23:00|8pm to 11pm|20点到23点|晚上8点到11点|20時から23時まで"
    "|今晚八点到十一点",
    "2701132030~2701140100": "20:30-1:00|8:30pm-1am|晚上8点半到凌晨1点|20:30〜25:00",
    "2701122000~2701130200": "yesterday 20:00-02:00|昨晚8点到2点|1/12 20:00 to 1/13 02:00",
    "2701132100~2701140600": "since 21:00|21点起",
    "2701132230~2701140131": "3 hours|last 3h|最近3小时|3時間",
    "season2": "season 2|S2|第2赛季|第二赛季|シーズン2",
    "event3": "event 3|第3次活动|第3回イベント",
}


@pytest.mark.parametrize("key", TYPED)
def test_words_mean_their_period_and_so_does_its_key(key):
    for words in (*TYPED[key].split("|"), key):
        assert key_of(read(words, NOW)) == key, words


def test_a_season_or_event_without_a_number_counts_from_the_latest():
    typed = ("season", "本赛季", "last season", "上赛季", "イベント", "上次活动")
    assert [read(words, NOW).number for words in typed] == [0, 0, -1, -1, 0, -1]


@pytest.mark.parametrize(
    "words",
    ["soon", "2026-02-30", "13月", "0 days", "2026-12-15..2026-12-01", "9999", "season 0", "7", "week" * 20],
)
def test_what_is_no_period_is_refused(words):
    with pytest.raises(Refusal, match="no_such_period"):
        read(words, NOW)


PIECES = "0 1 12 31 99 2026 - / : ~ . 月 日 点 到 から 前 周 last since dec pm days w 十 \u0663 \n".split(" ")  # noqa: SIM905


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_words_are_refused_or_give_a_key_that_fits_a_button_and_reads_back(words):
    try:
        period = read(words, NOW)
    except Refusal:
        return
    assert read(key_of(period), NOW) == period
    assert len(key_of(period)) <= 21
