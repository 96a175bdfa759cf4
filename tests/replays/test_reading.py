import contextlib
import json
import pickle
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replays.narration import narrate
from replays.reading import MAX_RECORD_BYTES, Problem, Unreadable, read
from replays.texts import catalog
from replays.verdict import CHECKS
from replays.verify import verify
from service.texts import LANGUAGES
from tests.replays.forging import SAMPLE_FILES, changed, resealed
from tests.replays.rounds import alone, friends
from tests.replays.saving import HARMLESS, UNREADABLE

RECORD = friends()
RECORDS = [path.read_bytes() for path in SAMPLE_FILES]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def problem(data):
    with pytest.raises(Unreadable) as raised:
        verify(data)
    return raised.value.problem


@pytest.mark.parametrize("way", HARMLESS)
def test_a_record_saved_another_way_verifies_like_the_original(way):
    assert verify(HARMLESS[way](RECORD)) == verify(RECORD)


@pytest.mark.parametrize("way", UNREADABLE)
def test_an_unreadable_file_is_named_for_what_it_is(way):
    expected, spoil = UNREADABLE[way]
    assert problem(spoil(RECORD)) == expected


def test_a_record_cut_at_any_byte_is_truncated_unless_it_only_lost_whole_names():
    sealed = RECORD.index(b'\n{"type":"name"')
    for length in range(1, len(RECORD)):
        if length >= sealed and b"\n" in RECORD[length - 1 : length + 1]:
            assert verify(RECORD[:length]).valid
        else:
            assert problem(RECORD[:length]) == "truncated", length


def test_entropy_whose_accents_were_split_is_reformatted_and_not_forged():
    assert problem(UNREADABLE["split accents"][1](alone(entropy="café がんばれ"))) == "reformatted"


def test_brackets_and_line_separators_inside_a_text_are_only_text():
    assert verify(alone(name='\\"' + "[" * 40 + "\u2028\x85", entropy="{" * 40 + "\u2029")).valid


@pytest.mark.parametrize("piece", [b"{\n", b"{}\n", b"{} ", b"[]", b'"', b'"\\', b'"type" ', b"1 ", b"9"])
def test_a_megabyte_of_one_piece_after_an_opening_is_refused(piece):
    opening = RECORD.splitlines(keepends=True)[0]
    assert problem(opening + piece * ((MAX_RECORD_BYTES - len(opening)) // len(piece))) in get_args(Problem)


def test_a_problem_survives_the_trip_from_a_worker_process():
    assert pickle.loads(pickle.dumps(Unreadable("newer"))).problem == "newer"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_problem_and_check_has_its_words(language):
    wanted = {f"refusal.unreadable_{name}" for name in get_args(Problem)}
    wanted |= {f"verify.{kind}.{name}" for kind in ("check", "failed") for name in CHECKS}
    assert wanted <= catalog(language).keys()


@seeded
@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_bytes_are_unreadable(data):
    assert problem(data) in get_args(Problem)


@seeded
@given(st.sampled_from(RECORDS), st.integers(0, 10**6), st.integers(0, 40), st.binary(max_size=8))
def test_a_spliced_record_is_valid_only_with_the_same_events(data, place, length, patch):
    place %= len(data)
    spliced = data[:place] + patch + data[place + length :]
    with contextlib.suppress(Unreadable):
        assert not verify(spliced).valid or read(spliced).events == read(data).events


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 110)
    | st.integers(-(10**30), 10**30)
    | st.text(max_size=5)
    | st.sampled_from(["1m", "9s", "clock", "house", "player", "bet", "sit", "kong", "win", "ended"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(seeded, max_examples=400)
@given(st.sampled_from(RECORDS), st.integers(0, 999), st.integers(0, 99), JSON)
def test_any_value_in_any_field_of_a_signed_log_gets_an_answer(data, line, field, value):
    events = read(data).events
    line %= len(events)
    names = list(json.loads(events[line]))
    events[line] = changed(events[line], **{names[field % len(names)]: value})
    with contextlib.suppress(Unreadable):
        verdict = verify(resealed(events))
        if verdict.failure:
            assert 1 <= verdict.failure.event <= len(events)
        else:
            assert len(list(narrate(read(resealed(events))))) >= len(events)
