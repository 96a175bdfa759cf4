"""Compresses records for storage. A round is too short to repeat itself, so zlib gets a dictionary."""

import zlib
from pathlib import Path

_PHRASES, _EARLIER_PHRASES = (
    Path(__file__).with_name(name).read_text(encoding="ascii").encode()
    for name in ("phrases-2.txt", "phrases.txt")
)
"""For each format. No stored record can be read without exactly its own, so they may never change."""
_EARLIER_ID = zlib.adler32(_EARLIER_PHRASES).to_bytes(4)
"""How a zlib stream names its dictionary, after a header of two bytes."""


def compress(record: bytes) -> bytes:
    compressor = zlib.compressobj(zdict=_PHRASES)
    return compressor.compress(record) + compressor.flush()


def decompress(stored: bytes) -> bytes:
    decompressor = zlib.decompressobj(zdict=_EARLIER_PHRASES if stored[2:6] == _EARLIER_ID else _PHRASES)
    record = decompressor.decompress(stored)
    if not decompressor.eof:
        raise zlib.error("the stored record is cut short")
    return record
