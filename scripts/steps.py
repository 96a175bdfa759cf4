"""Where set-up puts things, and how it announces and runs a step."""

import fcntl
import hashlib
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
TOOLS = ROOT / ".tools"


class StepError(Exception):
    """Set-up can't go on this way; the message is one line for the person at the terminal."""


def say(message: str) -> None:
    print(f"run: {message}\n", end="", file=sys.stderr, flush=True)  # One write, as steps run side by side.


def call(*command: str | Path, cwd: Path = ROOT) -> str:
    """Run a command and return its output, which is shown only if it fails."""
    try:
        done = subprocess.run(
            command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise StepError(f"Can't run {command[0]}: {error.strerror}.") from error
    if done.returncode:
        for line in (done.stdout + done.stderr).splitlines()[-20:]:
            print(f"    {line}", file=sys.stderr)
        raise StepError(f"This failed: {shlex.join(map(str, command))}")
    return done.stdout


def probe(*command: str | Path) -> str | None:
    """The output of a command that may well be missing or broken, and None if it is."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout


@contextmanager
def alone() -> Iterator[None]:
    """Keep two runs from installing at once. The checkout's folder is the lock, so nothing is written."""
    folder = os.open(ROOT, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def fingerprint(*files: Path) -> str:
    """Changes when one of the files does, or when the checkout moves."""
    return hashlib.sha256(b"\0".join(bytes(file) + file.read_bytes() for file in files)).hexdigest()


def is_stamped(stamp: Path, state: str) -> bool:
    return stamp.exists() and stamp.read_text() == state
