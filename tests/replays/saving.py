"""A record as editors, shells and formatters leave it."""

import codecs
import json
import unicodedata


def _objects(data):
    return [json.loads(line) for line in data.splitlines()]


def _dumped(data, **style):
    return "".join(json.dumps(value, **style) + "\n" for value in _objects(data)).encode()


HARMLESS = {
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "blank lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\n"),
    "no final newline": lambda data: data.rstrip(),
    "padded lines": lambda data: b"  " + data.replace(b"\n", b" \t\n  "),
    "utf-16 from notepad": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda data: codecs.BOM_UTF16_BE + data.decode().encode("utf-16-be"),
    "utf-16 without bom": lambda data: data.decode().encode("utf-16-le"),
    "utf-32": lambda data: data.decode().encode("utf-32"),
}

UNREADABLE = {
    "nothing": ("empty", lambda data: b""),
    "only a bom": ("empty", lambda data: codecs.BOM_UTF8 + b"\r\n"),
    "half": ("truncated", lambda data: data[: len(data) // 2]),
    "no seal": ("truncated", lambda data: data[: data.index(b'{"type":"seal"')]),
    "spaced": ("reformatted", _dumped),
    "indented": ("reformatted", lambda data: _dumped(data, indent=2)),
    "sorted keys": ("reformatted", lambda data: _dumped(data, sort_keys=True, separators=(",", ":"))),
    "escaped": ("reformatted", lambda data: _dumped(data, separators=(",", ":"))),
    "array": ("reformatted", lambda data: json.dumps(_objects(data)).encode()),
    "one line": ("reformatted", lambda data: data.replace(b"\n", b" ")),
    "trailing commas": ("reformatted", lambda data: data.replace(b"}\n", b",}\n")),
    "split accents": ("reformatted", lambda data: unicodedata.normalize("NFD", data.decode()).encode()),
    "code fence": ("reformatted", lambda data: b"```json\n" + data + b"```\n"),
    "another charset": ("reformatted", lambda data: data.decode().encode("gb18030")),
    "newer format": ("newer", lambda data: data.replace(b'"format":1', b'"format":3')),
    "newer rules": ("newer", lambda data: data.replace(b'"version":1', b'"version":99')),
    "newer game": ("newer", lambda data: data.replace(b'"chinchiro"', b'"hanafuda"')),
    "two records": ("several", lambda data: data + data),
    "web page": ("not_a_record", lambda data: b"<!doctype html><title>Oyako</title>"),
    "picture": ("not_a_record", lambda data: b"\x89PNG\r\n" + b"[" * 99),
    "other json": ("not_a_record", lambda data: b'{"keys": []}'),
    "zip": ("archive", lambda data: b"PK\x03\x04" + data),
    "huge": ("too_large", lambda data: data + b"\n" * 1_000_000),
    "nested": ("too_deep", lambda data: b"[" * 500_000),
}
"""The problem that each gives, for the sample `chinchiro-friends`."""
