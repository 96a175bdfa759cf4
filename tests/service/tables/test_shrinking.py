import zlib

import pytest

from service.tables.shrinking import expanded, shrunk
from tests.replays.rounds import SAMPLES

ROUND = (SAMPLES / "chinchiro-friends.jsonl").read_bytes()


def test_what_an_earlier_release_stored_can_still_be_read():
    stored = bytes.fromhex("78bb7fe6512823329e00f7b80c1d")
    assert expanded(stored) == b'{"type":"roll","seat":0,"by":"player"}\n'


def test_a_round_comes_back_whole_and_is_smaller_for_the_phrases():
    assert expanded(shrunk(ROUND)) == ROUND
    assert len(shrunk(ROUND)) < 0.9 * len(zlib.compress(ROUND, 9))


def test_a_stored_record_that_is_cut_short_is_an_error():
    with pytest.raises(zlib.error):
        expanded(shrunk(ROUND)[:-1])
