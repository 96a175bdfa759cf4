import zlib

import msgspec
import pytest
from msgspec.structs import replace

from engine import hand
from engine.fairness import Stream, seed
from engine.games import GAMES
from engine.zhuoji import ZHUOJI, Rules
from engine.zhuoji.events import Shuffled
from replays.format import chain, encode, join
from replays.frames import replay, steps
from replays.games import replays_of
from replays.log import resume
from replays.narration import narrate
from replays.reading import read
from replays.verify import verify
from tests.replays.mahjong_hands import SECRETS, record
from tests.replays.rounds import SAMPLES, SIGNER, alone

each_sample = pytest.mark.parametrize("title", SECRETS)


def sample(title):
    return (SAMPLES / f"zhuoji-{title}.jsonl").read_bytes()


@each_sample
def test_a_golden_record_regenerates_byte_for_byte_verifies_and_is_small(title):
    assert record(title) == sample(title)
    assert verify(sample(title), [SIGNER.public_key]).valid
    assert len(zlib.compress(sample(title))) < 3000


@each_sample
def test_a_hand_is_recorded_as_version_1_unless_its_rules_need_2(title):
    assert read(sample(title)).game.version == (2 if title in ("local-rules", "exchange-of-three") else 1)


def test_version_1_has_none_of_the_later_rules():
    opened = replace(replay(read(sample("local-rules"))).opened, version=1)
    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        hand.start(GAMES["zhuoji", 1], opened, bytes(32))


def test_the_samples_hold_every_ending():
    kinds = {replay(read(sample(title))).frames[-1].view.ending.kind for title in SECRETS}
    assert kinds == {"self_draw", "kong_bloom", "discard", "hot_cannon", "robbed_kong", "exhausted"}


@each_sample
def test_jumping_to_a_step_equals_stepping_there(title):
    parts = read(sample(title))
    for step, (_, stepped) in enumerate(steps(parts), 1):
        jumped = resume(parts.events[:step], stepped.secret).hand
        assert jumped.state == stepped.state
        for seat in (None, 0, 1, 2, 3):
            assert encode(ZHUOJI.view(jumped.state, seat)) == encode(ZHUOJI.view(stepped.state, seat))


@each_sample
def test_every_step_is_told(title):
    parts = read(sample(title))
    lines = list(narrate(parts))
    assert len(lines) == len(parts.events)
    assert lines[-2].endswith("deals next")


def test_the_wall_and_the_first_dealer_follow_from_the_seed():
    shuffled, hand = next(step for step in steps(read(sample("exhausted"))) if isinstance(step[0], Shuffled))
    derived = seed(hand.secret, [(0, "5f0c9a7e21d4b386")])
    assert list(shuffled.wall) == Stream(derived, "wall").shuffled(Rules().tiles)
    assert shuffled.dealer == Stream(derived, "dealer").below(4)


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        (b'"wall":[', b'"wall":["1m",', "draws"),
        (b'"points":', b'"points":1', "payouts"),
        (b'"type":"resolve","by":"clock"', b'"type":"resolve","by":"player"', "moves"),
    ],
)
def test_a_forgery_fails_even_when_it_is_sealed_again(old, new, check):
    lines = b"\n".join(read(sample("self-draw")).events).replace(old, new, 1).split(b"\n")
    assert verify(join([*lines, encode(SIGNER.seal(chain(lines)))])).failure.name == check


def test_a_game_without_discards_has_nothing_to_review():
    assert replays_of(read(alone()).game).review is None
