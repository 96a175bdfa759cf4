"""Ed25519 signatures over a record's head."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from engine.fairness import framed
from replays.format import Seal


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def seal(self, head: bytes) -> Seal:
        return Seal(head.hex(), self.public_key, self._key.sign(_message(head)).hex())


def is_signed(seal: Seal) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal.key))
        key.verify(bytes.fromhex(seal.signature), _message(bytes.fromhex(seal.head)))
    except (InvalidSignature, ValueError):
        return False
    return True


def _message(head: bytes) -> bytes:
    return framed("oyako seal", head)
