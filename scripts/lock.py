"""Refresh the locks in requirements/ from pyproject.toml. Versions that still fit are kept."""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import LOCKS, provide_pip
from steps import ROOT, TOOLS, StepError, call, probe, say

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
OLDEST_PYTHON = PROJECT["project"]["requires-python"].removeprefix(">=")


def declared() -> dict[str, list[str]]:
    """Each lock's requirements. The first holds everything, so that the others can agree with it."""
    runtime = PROJECT["project"]["dependencies"]
    # Hatchling asks for `editables` only once an editable build has begun.
    build = [*PROJECT["build-system"]["requires"], "editables"]
    dev = PROJECT["project"]["optional-dependencies"]["dev"]
    return {"dev": runtime + build + dev, "runtime": runtime, "build": build}


def header(requirements: list[str]) -> str:
    digest = hashlib.sha256(json.dumps([OLDEST_PYTHON, sorted(requirements)]).encode()).hexdigest()
    return f"# Written by scripts/lock.py for the requirements in pyproject.toml with digest {digest[:16]}\n"


def check() -> None:
    for name, requirements in declared().items():
        lock = LOCKS / f"{name}.txt"
        if not lock.exists() or not lock.read_text().startswith(header(requirements)):
            raise StepError(f"requirements/{lock.name} is stale. Refresh it with: python3 scripts/lock.py")


def provide_uv() -> str | Path:
    own = TOOLS / "uv" / "bin" / "uv"
    if found := shutil.which("uv"):
        return found
    if probe(own, "--version") is None:
        say(f"Installing uv into {TOOLS}")
        python = own.with_name("python")
        call(sys.executable, "-I", "-m", "venv", "--clear", "--without-pip", TOOLS / "uv")
        provide_pip(python)
        call(python, "-I", "-m", "pip", "install", "uv")
    return own


def refresh(upgrade: bool) -> None:
    resolve = (provide_uv(), "pip", "compile", "--universal", "--python-version", OLDEST_PYTHON)
    style = ("--generate-hashes", "--no-header", "--no-annotate", "--python", sys.executable)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # uv prefers the versions that its output file already holds.
        if not upgrade and (LOCKS / "dev.txt").exists():
            shutil.copy(LOCKS / "dev.txt", scratch)
        for name, requirements in declared().items():
            (scratch / "wanted.in").write_text("\n".join(requirements))
            agree = () if name == "dev" else ("--constraint", "dev.txt")
            call(*resolve, *style, *agree, "wanted.in", "--output-file", f"{name}.txt", cwd=scratch)
        for name, requirements in declared().items():
            (LOCKS / f"{name}.txt").write_text(header(requirements) + (scratch / f"{name}.txt").read_text())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--upgrade", action="store_true", help="move to the newest versions")
    mode.add_argument(
        "--check", action="store_true", help="only fail if the locks are stale; needs no network"
    )
    options = parser.parse_args()
    try:
        if options.check:
            check()
        else:
            refresh(options.upgrade)
    except StepError as error:
        sys.exit(str(error))
