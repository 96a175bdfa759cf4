"""Compresses records for storage. A round is too short to repeat itself, so zlib gets a dictionary."""

import zlib
from pathlib import Path

_PHRASES = Path(__file__).with_name("phrases.txt").read_text(encoding="ascii").encode()
"""No stored record can be read without exactly these, so they may never change."""


def compress(record: bytes) -> bytes:
    compressor = zlib.compressobj(zdict=_PHRASES)
    return compressor.compress(record) + compressor.flush()


def decompress(stored: bytes) -> bytes:
    decompressor = zlib.decompressobj(zdict=_PHRASES)
    record = decompressor.decompress(stored)
    if not decompressor.eof:
        raise zlib.error("the stored record is cut short")
    return record
