import json

import pytest

from engine.chinchiro.events import Bet
from engine.events import PLAYER, Entropy
from replays.format import encode, join
from replays.frames import replay
from replays.log import resume
from replays.reading import Unreadable, read
from replays.signing import Signer
from replays.verify import verify
from tests.replays.forging import SAMPLE_FILES, changed, first, forged, resealed
from tests.replays.rounds import RECORDS, SAMPLES, SIGNER, cancelled, friends

RECORD = friends()
EACH_GAME = [SAMPLES / "chinchiro-friends.jsonl", *sorted(SAMPLES.glob("zhuoji-*.jsonl"))[:1]]
each_game = pytest.mark.parametrize("path", EACH_GAME, ids=lambda path: path.stem)


def failure(data, keys=None):
    check = verify(data, keys).failure
    return check and (check.name, check.event)


def passes(data):
    try:
        return verify(data).valid
    except Unreadable:
        return False


def rearranged(events):
    """Each way to drop an event, repeat it, or swap it with the next, and the event's index."""
    for index, line in enumerate(events):
        before, after = events[:index], events[index + 1 :]
        yield index, [*before, *after]
        yield index, [*before, line, line, *after]
        if after and after[0] != line:
            yield index, [*before, after[0], line, *after[1:]]


def another(value):
    match value:
        case bool():
            return not value
        case int():
            return value + 1
        case str():
            return ("2" if value[0] == "1" else "1") + value[1:]
        case list():
            return [another(value[0]), *value[1:]]
        case dict():
            return {name: another(inner) for name, inner in value.items()}
    return 0


@pytest.mark.parametrize("title", RECORDS)
def test_a_sample_regenerates_byte_for_byte(title):
    assert RECORDS[title]() == (SAMPLES / f"{title}.jsonl").read_bytes()


@pytest.mark.parametrize("path", SAMPLE_FILES, ids=lambda path: path.stem)
def test_every_sample_is_valid_and_has_a_frame_for_each_event(path):
    verdict, record = verify(path.read_bytes()), read(path.read_bytes())
    assert verdict.valid
    assert (len(replay(record).frames), replay(record).net) == (len(record.events), verdict.net)


def test_a_verdict_says_who_added_entropy_and_whether_the_hand_was_cancelled():
    assert (verify(RECORD).contributors, verify(RECORD).cancelled) == ([0, 1], None)
    assert (verify(cancelled()).contributors, verify(cancelled()).cancelled) == ([], "closed")


@each_game
def test_dropping_repeating_or_swapping_any_event_fails(path):
    record = read(path.read_bytes())
    for index, events in rearranged(record.events):
        assert not verify(join([*events, record.seal, *record.names])).valid, index


@each_game
def test_changing_any_field_of_any_line_fails(path):
    lines = path.read_bytes().splitlines()
    for index, line in enumerate(lines):
        for name, value in json.loads(line).items():
            altered = [*lines[:index], changed(line, **{name: another(value)}), *lines[index + 1 :]]
            assert not passes(join(altered)), (index, name)


@each_game
def test_no_outcome_can_be_changed_dropped_repeated_or_moved_even_by_the_signer(path):
    events = read(path.read_bytes()).events
    outcomes = {index for index, line in enumerate(events) if index and "by" not in json.loads(line)}
    for index, altered in rearranged(events):
        assert index not in outcomes or not verify(resealed(altered)).valid, index
    for index in outcomes:
        for name, value in json.loads(events[index]).items():
            line = changed(events[index], **{name: another(value)})
            assert name == "at" or not passes(resealed([*events[:index], line, *events[index + 1 :]]))


@pytest.mark.parametrize(
    ("kind", "change", "check"),
    [
        ("throw", lambda event: {"dice": [7 - face for face in event["dice"]]}, "draws"),
        ("throw", lambda event: {"spilled": True}, "draws"),
        ("scored", lambda event: {"hand": "pinzoro"}, "payouts"),
        ("paid", lambda event: {"chips": event["chips"] + 1}, "payouts"),
        ("ended", lambda event: {"net": [0] * len(event["net"])}, "payouts"),
        ("bet", lambda event: {"chips": 501}, "moves"),
        ("entropy", lambda event: {"by": "house"}, "moves"),
        ("opened", lambda event: {"hand": "0other"}, "commitment"),
        ("opened", lambda event: {"rules": event["rules"] | {"max_bet": 900}}, "commitment"),
    ],
)
def test_a_forgery_hashed_and_signed_anew_fails_at_the_event_that_lies(kind, change, check):
    data, number = forged(RECORD, kind, change)
    assert failure(data, [SIGNER.public_key]) == (check, number)
    assert {check.name for check in verify(data).checks if check.status == "passed"} >= {"chain", "signature"}


def test_a_failure_shows_what_was_expected_and_what_was_found():
    data, number = forged(RECORD, "paid", lambda event: {"chips": 7})
    check = verify(data).failure
    assert check.expected.encode() == read(RECORD).events[number - 1]
    assert json.loads(check.found)["chips"] == 7


def test_another_secret_breaks_the_commitment():
    assert failure(forged(RECORD, "ended", lambda event: {"secret": "0" * 64})[0]) == ("commitment", 1)


def test_changing_a_contribution_changes_the_dice():
    assert failure(forged(RECORD, "entropy", lambda event: {"text": "other"})[0])[0] == "draws"


@pytest.mark.parametrize("move", [Entropy(0, "late", by=PLAYER), Bet(0, 500, by=PLAYER)])
def test_nothing_can_be_slipped_in_once_the_dealer_has_thrown(move):
    events = read(RECORD).events
    place = first(events, "scored") + 1
    assert failure(resealed([*events[:place], encode(move), *events[place:]])) == ("moves", place + 1)


def test_only_trusted_keys_pass_when_some_are_given():
    events = read(RECORD).events
    stranger = resealed(events, signer=Signer(bytes(32)))
    assert failure(stranger) is None
    assert failure(stranger, [SIGNER.public_key]) == ("signer", len(events) + 1)
    assert failure(RECORD, ["0" * 64, SIGNER.public_key]) is None
    assert failure(RECORD, []) == ("signer", len(events) + 1)


def test_a_stranger_cannot_borrow_a_trusted_key():
    stranger = Signer(bytes(32))
    data = resealed(read(RECORD).events, signer=stranger)
    borrowed = data.replace(stranger.public_key.encode(), SIGNER.public_key.encode())
    assert failure(borrowed, [SIGNER.public_key])[0] == "signature"


def test_any_name_can_be_left_out():
    record = read(RECORD)
    for names in ([], record.names[1:], record.names[::-1]):
        assert verify(join([*record.events, record.seal, *names])).head == verify(RECORD).head
        assert failure(join([*record.events, record.seal, *names])) is None


def test_names_cannot_be_swapped_changed_or_given_twice():
    record = read(RECORD)
    aiko, ming = record.names[:2]
    for names in ([changed(aiko, seat=1), changed(ming, seat=0)], [changed(aiko, name="Eve")], [aiko, aiko]):
        assert failure(join([*record.events, record.seal, *names]))[0] == "names"


def test_a_log_resumed_midway_ends_in_the_same_record():
    record = read(RECORD)
    frames = replay(record).frames
    moves = [(index, frame.event) for index, frame in enumerate(frames) if hasattr(frame.event, "by")]
    ended = frames[-1].event
    for done, (index, _) in enumerate(moves):
        log = resume(record.events[:index], bytes.fromhex(ended.secret))
        for _, move in moves[done:]:
            log = log.play(move, ended.at)
        assert log.record(SIGNER, record.decoded_names()) == RECORD


@each_game
@pytest.mark.parametrize("opening", [None, {"version": 0}, {"game": "craps", "version": 0}, {"game": 7}])
def test_a_record_that_names_no_game_is_played_by_no_games_rules(path, opening):
    opened, *events = read(path.read_bytes()).events
    verdict = verify(resealed([changed(opened, **opening), *events] if opening else events))
    assert (verdict.failure.name, verdict.failure.event, verdict.opened) == ("moves", 1, None)
