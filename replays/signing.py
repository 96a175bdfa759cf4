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

    def sign(self, message: bytes) -> bytes:
        """The message must begin with what it is for, so that it can pass for no other kind."""
        return self._key.sign(message)


def is_signed(seal: Seal) -> bool:
    return is_signed_by(seal.key, bytes.fromhex(seal.signature), _message(bytes.fromhex(seal.head)))


def is_signed_by(key: str, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def _message(head: bytes) -> bytes:
    return framed("oyako seal", head)
