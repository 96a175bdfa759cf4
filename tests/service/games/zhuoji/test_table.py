"""A stored table leaves out its defaults, which are therefore part of the format."""

import json

from msgspec.structs import fields

from service.games.zhuoji.table import MahjongTable
from service.store.transaction import pack, unpack

STORED = """{"id": "t", "room": "r", "game": "zhuoji", "topic": null, "host": "h", "invitation": "i",
  "match": {"stake": 1, "hands": 4, "level": "easy", "chairs": [{"person": "h"}]}}"""
TABLE = """{"status": "playing", "closed_reason": null, "closing": false, "guests": [], "number": 0,
  "hand": null, "last": null, "head": null, "clocks": {}, "folded": []}"""
MATCH = """{"departed": [], "played": 0, "rules": {}, "carried": {}, "prompt": null, "expected": [],
  "rematch": null}"""
CHAIR = """{"name": "", "total": 0, "ready": false, "auto": false, "left": false, "timeouts": 0, "bank": 0,
  "in_app": false, "reachable": true, "has_post": false, "lifted": null}"""


def test_fields_that_are_left_out_keep_their_meaning():
    table = unpack(pack(json.loads(STORED)), MahjongTable)
    for part, defaults in ((table, TABLE), (table.match, MATCH), (table.match.chairs[0], CHAIR)):
        assert (
            json.loads(defaults).items()
            <= {field.encode_name: getattr(part, field.name) for field in fields(part)}.items()
        )


def test_a_table_that_spells_out_its_defaults_is_the_same_table():
    short, full = json.loads(STORED), json.loads(STORED) | json.loads(TABLE)
    full["match"] |= json.loads(MATCH)
    full["match"]["chairs"][0] |= json.loads(CHAIR)
    assert unpack(pack(full), MahjongTable) == unpack(pack(short), MahjongTable)
