"""What becomes of a voice note."""

import random

import pytest

from engine.refusal import Refusal
from service.talk import audio
from tests.service.talk.sounds import ogg, seconds_of, tone


def refusal_of(note):
    with pytest.raises(Refusal) as raised:
        audio.clip_of(note)
    return raised.value.reason


def test_the_silence_around_a_note_is_cut_off_and_a_quiet_one_is_made_louder():
    mp3 = audio.clip_of(ogg(tone(2, peak=0), tone(0.5, peak=3000), tone(2, peak=0)))
    assert 0.5 < seconds_of(mp3) < 0.75
    assert 20_000 < max(audio.decode(mp3, "mp3", 3)) < 30_000


def test_a_note_can_have_three_seconds_of_sound_and_no_more():
    assert 2.95 < seconds_of(mp3 := audio.clip_of(ogg(tone(0.5, peak=0), tone(3)))) <= 3
    assert len(mp3) < 14_000
    assert refusal_of(ogg(tone(3.2))) == "voice_too_long"
    assert refusal_of(ogg(tone(1), tone(7, peak=0), tone(1))) == "voice_too_long"


def test_what_is_no_voice_note_is_refused_by_its_cause():
    assert refusal_of(ogg(tone(1, peak=0))) == "voice_silent"
    wav = audio.encode(tone(1), "wav", "pcm_s16le")
    for data in (b"", b"OggS", b"words", wav, ogg(tone(1))[:60]):
        assert refusal_of(data) == "voice_unreadable"


def test_a_damaged_note_gives_what_came_before_the_damage_or_a_refusal():
    note, chance = ogg(tone(2.5)), random.Random(1)
    assert 1.9 < seconds_of(audio.clip_of(note[:-200])) < 2.5
    short = ogg(tone(0.2))
    for _ in range(40):
        damaged = bytearray(short)
        damaged[chance.randrange(len(short))] ^= 0xFF
        try:
            assert seconds_of(audio.clip_of(bytes(damaged))) < 0.3
        except Refusal as refusal:
            assert refusal.reason == "voice_unreadable"
