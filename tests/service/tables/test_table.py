"""A stored table leaves out its defaults, which are therefore part of the format."""

import json

from msgspec.structs import asdict

from service.store.transaction import pack, unpack
from service.tables.table import Table

STORED = """{"id": "t", "room": "r", "game": "zhuoji", "topic": null, "host": "h", "invitation": "i",
  "match": {"stake": 1, "hands": 4, "level": "easy", "chairs": [{"person": "h"}]}}"""
TABLE = """{"status": "playing", "closed_reason": null, "closing": false, "guests": [], "number": 0,
  "hand": null, "last": null, "head": null, "clocks": {}, "bankers": [], "folded": []}"""
MATCH = """{"departed": [], "played": 0, "rules": {}, "carried": {}, "prompt": null, "expected": [],
  "rematch": null}"""
CHAIR = """{"name": "", "total": 0, "ready": false, "auto": false, "left": false, "timeouts": 0, "bank": 0,
  "in_app": false, "reachable": true, "has_post": false, "lifted": null}"""


def test_fields_that_are_left_out_keep_their_meaning():
    table = unpack(pack(json.loads(STORED)), Table)
    for part, defaults in ((table, TABLE), (table.match, MATCH), (table.match.chairs[0], CHAIR)):
        assert json.loads(defaults).items() <= asdict(part).items()


def test_a_table_that_spells_out_its_defaults_is_the_same_table():
    short, full = json.loads(STORED), json.loads(STORED) | json.loads(TABLE)
    full["match"] |= json.loads(MATCH)
    full["match"]["chairs"][0] |= json.loads(CHAIR)
    assert unpack(pack(full), Table) == unpack(pack(short), Table)
