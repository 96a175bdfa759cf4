"""Turns a voice note into a short MP3, because iOS 16 can't play Telegram's Ogg Opus.

FFmpeg reads the notes, through PyAV, because some of Telegram's clients write Ogg files that stricter readers
refuse. It is imported on first use, which is in the second process, so that a worker never loads it.
"""

import io
from array import array

from engine.refusal import Refusal

MAX_SECONDS = 3
MAX_RECORDED_SECONDS = 6
"""Before the silence at both ends is cut off."""
MAX_RECORDED_BYTES = 256 * 1024
RATE = 24_000

_VOICE_FORMATS = "ogg,mp3,mov"
"""Those that Telegram allows a voice note. Left to choose, FFmpeg would also follow a playlist's links."""
_CODECS = "opus,vorbis,mp3,mp3float,aac,pcm_s16le"
_BITS_PER_SECOND = 32_000
_PADDING = RATE // 20
"""What an encoder may add to a note of exactly the longest length."""
_MARGIN = RATE // 12
"""Kept on both sides of the sound, for consonants that begin softly."""
_SILENT_PEAK = 150
_TARGET_PEAK = 26_000
_MAX_GAIN = 12


def clip_of(note: bytes) -> bytes:
    """The note's sound as an MP3, without the silence around it, and as loud as everybody else's."""
    samples = decode(note, _VOICE_FORMATS, MAX_RECORDED_SECONDS + 1)
    if len(samples) >= (MAX_RECORDED_SECONDS + 1) * RATE:
        raise Refusal("voice_too_long", most=MAX_SECONDS)
    peak = max(map(abs, samples))
    if peak < _SILENT_PEAK:
        raise Refusal("voice_silent")
    audible = [index for index, sample in enumerate(samples) if abs(sample) > peak // 16]
    first, last = audible[0], audible[-1]
    spare = MAX_SECONDS * RATE - (last - first)
    if spare < -_PADDING:
        raise Refusal("voice_too_long", most=MAX_SECONDS)
    start = max(0, first - min(_MARGIN, max(0, spare // 2)))
    sound = samples[start : last + _MARGIN][: MAX_SECONDS * RATE]
    gain = min(_TARGET_PEAK / peak, _MAX_GAIN)
    return encode(array("h", (round(sample * gain) for sample in sound)), "mp3", "libmp3lame")


def decode(data: bytes, formats: str, most_seconds: int) -> "array[int]":
    """Mono samples at `RATE`, up to the first damage or until there are `most_seconds` of them."""
    import av

    samples, resampler = array("h"), av.AudioResampler("s16", "mono", RATE)
    allowed = {"format_whitelist": formats, "codec_whitelist": _CODECS}
    try:
        with av.open(io.BytesIO(data), "r", container_options=allowed) as container:
            for frame in container.decode(audio=0):
                for mono in resampler.resample(frame):
                    samples.frombytes(bytes(mono.planes[0])[: 2 * mono.samples])
                if len(samples) >= most_seconds * RATE:
                    break
    except (av.FFmpegError, IndexError, OSError, ValueError):
        pass  # Notes from a Mac end in an error, after all of their sound.
    if not samples:
        raise Refusal("voice_unreadable")
    return samples


def encode(samples: "array[int]", container_format: str, codec: str) -> bytes:
    import av

    frame = av.AudioFrame("s16", "mono", len(samples))
    frame.sample_rate = RATE
    frame.planes[0].update(samples.tobytes())
    with av.open(file := io.BytesIO(), "w", format=container_format) as container:
        stream = container.add_stream(codec, RATE, layout="mono", bit_rate=_BITS_PER_SECOND)
        assert isinstance(stream, av.AudioStream)
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()
