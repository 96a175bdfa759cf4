import zlib

import pytest

from service.records.compression import compress, decompress
from tests.replays.rounds import SAMPLES

ROUND = (SAMPLES / "chinchiro-pledged.jsonl").read_bytes()


def test_what_an_earlier_release_stored_can_still_be_read():
    stored = bytes.fromhex("78bb7fe6512823329e00f7b80c1d")
    assert decompress(stored) == b'{"type":"roll","seat":0,"by":"player"}\n'


def test_a_round_comes_back_whole_and_is_smaller_for_the_phrases():
    assert decompress(compress(ROUND)) == ROUND
    assert len(compress(ROUND)) < 0.9 * len(zlib.compress(ROUND, 9))


def test_a_stored_record_that_is_cut_short_is_an_error():
    with pytest.raises(zlib.error):
        decompress(compress(ROUND)[:-1])
