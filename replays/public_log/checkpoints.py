"""C2SP tlog-checkpoint and signed-note: a tree's size and root, signed with Ed25519."""

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import NamedTuple

from replays.signing import Signer, is_signed_by

_ED25519 = b"\1"
_BASE64 = "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"
_NOTE = re.compile(
    r"(?P<text>(?P<origin>[^\x00-\x1f]+)\n(?P<size>0|[1-9][0-9]{0,17})\n(?P<root>[A-Za-z0-9+/]{43}=)\n"
    rf"(?:[^\x00-\x1f]+\n)*)\n(?P<signatures>(?:— [^\s+\x00-\x1f]+ {_BASE64}\n){{1,100}})"
)


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes

    def signed(self, signer: Signer) -> str:
        text = f"{self.origin}\n{self.size}\n{b64encode(self.root).decode()}\n"
        signature = _key_id(self.origin, signer.public_key) + signer.sign(text.encode())
        return f"{text}\n— {self.origin} {b64encode(signature).decode()}\n"


def origin_of(first_key: str) -> str:
    """A server's log is named after its first key, which outlasts its address, rotations and restores."""
    return f"oyako/{first_key[:16]}"


def verifier_key(origin: str, key: str) -> str:
    """A public key as tools for signed notes take it."""
    return f"{origin}+{_key_id(origin, key).hex()}+{b64encode(_ED25519 + bytes.fromhex(key)).decode()}"


def is_checkpoint(note: str) -> bool:
    return _NOTE.fullmatch(note) is not None


def open_checkpoint(note: str, keys: Iterable[str]) -> Checkpoint | None:
    """None unless the note is a checkpoint that one of the keys has signed. Other signatures are ignored."""
    if (match := _NOTE.fullmatch(note)) is None:
        return None
    origin, lines = match["origin"], (line.split(" ") for line in match["signatures"].split("\n")[:-1])
    signatures = [b64decode(signature) for _, name, signature in lines if name == origin]
    for key in keys:
        own = (signature[4:] for signature in signatures if signature[:4] == _key_id(origin, key))
        if any(is_signed_by(key, signature, match["text"].encode()) for signature in own):
            return Checkpoint(origin, int(match["size"]), b64decode(match["root"]))
    return None


def _key_id(name: str, key: str) -> bytes:
    return hashlib.sha256(f"{name}\n".encode() + _ED25519 + bytes.fromhex(key)).digest()[:4]
