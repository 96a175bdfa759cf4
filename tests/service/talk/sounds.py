"""Sounds to send as voice notes, and what is in a clip."""

import math
from array import array

from service.talk import audio


def tone(seconds, peak=8000, hertz=440):
    steps = range(round(seconds * audio.RATE))
    return array("h", (round(peak * math.sin(2 * math.pi * hertz * step / audio.RATE)) for step in steps))


def ogg(*parts):
    return audio.encode(sum(parts, array("h")), "ogg", "libopus")


def seconds_of(mp3):
    return len(audio.decode(mp3, "mp3", 60)) / audio.RATE
