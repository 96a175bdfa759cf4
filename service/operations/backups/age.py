"""Encryption in the age format (https://age-encryption.org), streamed so that no plain copy is stored."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, Protocol

import pyrage

from replays.reading import as_utf8
from service.errors import SetupError

Identity = Any
"""A private key, as pyrage holds it."""

_STARTS = (b"age-encryption.org/", b"-----BEGIN AGE ENCRYPTED FILE-----")
_MAX_KEY_FILE_BYTES = 64 * 1024
_PRIVATE = re.compile(r"AGE-SECRET-KEY-|PRIVATE KEY-----", re.IGNORECASE)


class Writer(Protocol):
    def write(self, data: bytes, /) -> object: ...
    def flush(self) -> None: ...


class WrongKey(Exception):
    """None of the identities is among the file's recipients."""


class Damaged(Exception):
    """The encrypted file has been changed or cut short."""


def is_encrypted(file: BinaryIO) -> bool:
    file.seek(0)
    start = file.read(64)
    file.seek(0)
    return start.startswith(_STARTS)


def new_identity() -> tuple[Identity, str]:
    """A private key, and its public key."""
    identity = pyrage.x25519.Identity.generate()
    return identity, str(identity.to_public())


def recipients(named: Iterable[str]) -> tuple[str, ...]:
    """The public keys in settings that each list keys, or files of keys, with commas between them."""
    found: list[str] = []
    for item in filter(None, (item.strip() for text in named for item in re.split("[,\n]", text))):
        path = os.path.expanduser(item)  # noqa: PTH111 (Path's own raises for an unknown user)
        if os.path.exists(path):  # noqa: PTH110 (and for a name as long as an RSA key)
            lines = _lines(_read(Path(path)))
            if not lines:
                raise SetupError(f"{item} holds no public key")
            found += (_checked(line, f"line {number} of {item}") for number, line in lines)
        elif item.lower().startswith("age1") or _PRIVATE.search(item):
            found += (_checked(word, "a backup recipient") for word in item.split())
        else:
            found.append(_checked(item, f"the backup recipient {item[:60]!r}", "a file nor "))
    return tuple(dict.fromkeys(found))


def identities(path: Path) -> list[Identity]:
    """The private keys in a file as `age-keygen` or `ssh-keygen` writes it. No message quotes the file."""
    data = _read(path)
    if data.startswith(_STARTS):
        raise SetupError(f"{path} has a passphrase; give it as `--identity <(age --decrypt {path})`")
    lines = _lines(data)
    if lines and lines[0][1].startswith("-----BEGIN"):
        try:
            return [pyrage.ssh.Identity.from_buffer("".join(f"{line}\n" for _, line in lines).encode())]
        except pyrage.IdentityError:
            raise SetupError(
                f"{path} is not an Ed25519 or RSA key without a passphrase; open the backup with "
                "`age --decrypt`, and pipe it to `oyako restore -`"
            ) from None
    found = []
    for number, line in lines:
        try:
            found.append(pyrage.x25519.Identity.from_str(line.upper()))
        except pyrage.IdentityError:
            kind = "a public key, and " if line.lower().startswith(("age1", "ssh-")) else ""
            raise SetupError(
                f"line {number} of {path} is {kind}not a private key (AGE-SECRET-KEY-1…)"
            ) from None
    if not found:
        raise SetupError(f"{path} holds no private key")
    return found


@contextmanager
def encrypting(file: Writer, to: Sequence[str]) -> Iterator[BinaryIO]:
    """Yields a stream whose bytes reach `file` encrypted. pyrage may lose an error of `file`'s own."""
    plain, inlet = _pipe()
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(_pump, plain, pyrage.encrypt_io, plain, file, [_recipient(key) for key in to])
        with suppress(BrokenPipeError), inlet:
            yield inlet
        if error := work.exception():
            raise OSError(str(error))


@contextmanager
def decrypting(file: BinaryIO, keys: Sequence[Identity]) -> Iterator[BinaryIO]:
    """Yields the plain bytes of `file`. They end early if it can't be decrypted, and leaving then raises."""
    outlet, plain = _pipe()
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(_pump, plain, pyrage.decrypt_io, file, plain, list(keys))
        try:
            with outlet:
                yield outlet
        finally:
            if (error := work.exception()) and not isinstance(error, BrokenPipeError):
                raise WrongKey if "No matching keys" in str(error) else Damaged from None


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    """pyrage drives both of its streams itself, so it runs in a thread at the far end of a pipe."""
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


def _pump(end: BinaryIO, work: Callable[..., None], *arguments: object) -> None:
    with end:
        work(*arguments)


def _recipient(key: str) -> Any:
    if key.startswith("ssh-"):
        return pyrage.ssh.Recipient.from_str(key)
    return pyrage.x25519.Recipient.from_str(key.lower())


def _checked(key: str, where: str, nor: str = "") -> str:
    if _PRIVATE.search(key):
        raise SetupError(f"{where} is a private key; give its public key, which `age-keygen -y` prints")
    key = " ".join(key.split())
    try:
        _recipient(key)
    except pyrage.RecipientError:
        neither = "neither" if nor else "not"
        raise SetupError(f"{where} is {neither} {nor}a public key (age1…, ssh-ed25519 or ssh-rsa)") from None
    return key


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_KEY_FILE_BYTES + 1)
    except OSError as error:
        name = "the identity: give a file, not the key itself" if _PRIVATE.search(str(path)) else path
        raise SetupError(f"can't read {name} ({error.strerror})") from None
    if len(data) > _MAX_KEY_FILE_BYTES:
        raise SetupError(f"{path} is too large to be a file of keys")
    return data


def _lines(data: bytes) -> list[tuple[int, str]]:
    """A file's lines with their numbers, without blank lines and comments."""
    lines = enumerate(map(str.strip, as_utf8(data).decode(errors="replace").splitlines()), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]
