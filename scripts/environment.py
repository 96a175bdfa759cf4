"""The virtual environment: locked packages, and Oyako itself as an editable install."""

import sys
import threading
from pathlib import Path
from typing import Literal

import apt
from steps import PYTHON, ROOT, VENV, StepError, call, fingerprint, is_stamped, probe, say

LOCKS = ROOT / "requirements"
PIP_INSTALL = (PYTHON, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input")

_installing = threading.Lock()


def install(group: Literal["runtime", "dev"]) -> None:
    """Bring .venv up to date in place. Packages that someone added to it are left alone."""
    with _installing:
        _install(group)


def _install(group: str) -> None:
    if Path(sys.prefix).resolve() != VENV.resolve():
        _create()
    state = fingerprint(ROOT / "pyproject.toml", *sorted(LOCKS.glob("*.txt")))
    if is_stamped(VENV / f"oyako-{group}.stamp", state) and (VENV / "bin" / "oyako").exists():
        return

    say(f"Installing the Python packages in requirements/{group}.txt into {VENV}")
    # Whatever was stamped may be overwritten from here on.
    for stamp in VENV.glob("oyako-*.stamp"):
        stamp.unlink()
    _provide_pip()
    call(*PIP_INSTALL, "--require-hashes", "-r", LOCKS / f"{group}.txt", "-r", LOCKS / "build.txt")
    call(*PIP_INSTALL, "--no-deps", "--no-build-isolation", "--editable", ".")
    for covered in {"runtime", group}:
        (VENV / f"oyako-{covered}.stamp").write_text(state)


def _create() -> None:
    """./run prefers the Python in .venv, so running under another means that it is missing or unusable."""
    if probe(PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))") is not None:
        return  # made by another run while this one waited
    verb = "Replacing the unusable" if VENV.exists() else "Creating"
    say(f"{verb} {VENV} with Python {sys.version.split()[0]}")
    call(sys.executable, "-I", "-m", "venv", "--clear", "--without-pip", VENV)


def _provide_pip() -> None:
    if any(probe(PYTHON, "-I", "-m", *module) is not None for module in (["pip", "-V"], ["ensurepip"])):
        return
    # Debian and Ubuntu ship Python without ensurepip, but pip's wheel can install itself.
    try:
        say("Fetching pip from apt, since this Python has no ensurepip")
        wheel = max(apt.unpack("python3-pip-whl").glob("usr/share/python-wheels/pip-*.whl"))
        call(PYTHON, "-I", wheel / "pip", "install", "--no-index", wheel)
    except StepError as error:
        package = f"python3.{sys.version_info.minor}-venv"
        raise StepError(f"This Python has no pip. Install it with: sudo apt-get install {package}") from error
