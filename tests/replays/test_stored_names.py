"""The tags and field names in records, which come from class and field names and so must survive a rename.

To rename a class, give it `tag=`; to rename a field, give it `field(name=…)`. A line here never changes.
"""

import pytest

from engine.events import SHARED_EVENTS
from engine.games import GAMES
from replays.format import Name, Seal

SHARED = {
    "opened": "format game version hand table number previous rules commitment at",
    "sit": "seat name computer by",
    "entropy": "seat text by",
    "cancel": "reason by",
    "ended": "net secret at",
    "seal": "head key signature",
    "name": "seat name salt",
}
EVENTS = {
    ("chinchiro", 1): {
        "bet": "seat chips by",
        "bank": "seat chips by",
        "withdraw": "seat by",
        "close": "by",
        "roll": "seat by",
        "throw": "seat dice spilled",
        "scored": "seat hand",
        "paid": "seat chips",
        "banked": "seat chips moves_on",
    },
    ("zhuoji", 1): {
        "deal": "by",
        "void": "seat suit by",
        "discard": "seat tile declare by",
        "pong": "seat tile by",
        "kong": "seat tile by",
        "win": "seat tile by",
        "pass": "seat by",
        "resolve": "by",
        "shuffled": "dealer wall",
        "dealt": "seat tiles",
        "drew": "seat tile replacement",
        "flipped": "tile",
        "voided": "suits",
        "melded": "seat kind tile",
        "won": "kind winners tile giver",
        "exhausted": "",
        "paid": "payer payee points reason",
        "settled": "points chips next_dealer",
    },
}
RULES = {
    ("chinchiro", 1): "min_bet max_bet spill_percent hifumi_multiplies traditional",
    ("zhuoji", 1): (
        "stake dealer repeats weekday form up_and_down own_chicken black_chicken weekday_chicken "
        "wind_chicken inner_only kong_forfeits dealer_streak single_wait blessings low_table"
    ),
}


def fields(kind):
    return " ".join(kind.__struct_encode_fields__)


def by_tag(kinds):
    return {kind.__struct_config__.tag: fields(kind) for kind in kinds}


def test_the_lines_that_every_record_shares_keep_their_names():
    assert by_tag((*SHARED_EVENTS, Seal, Name)) == SHARED


@pytest.mark.parametrize("version", GAMES, ids=str)
def test_a_games_events_and_rules_keep_their_names(version):
    assert by_tag(GAMES[version].events) == EVENTS[version]
    assert fields(GAMES[version].rules) == RULES[version]
