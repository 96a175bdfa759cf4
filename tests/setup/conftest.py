"""The real ./run and scripts/ around a tiny project, which real pip installs without a network."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.setup.tiny_backend import write_wheel

ROOT = Path(__file__).resolve().parents[2]
PYPROJECT = """
[build-system]
requires = []
build-backend = "tiny_backend"
backend-path = ["."]
"""
COMMAND = """
import json, os, shutil, sys
import chips

def main():
    print(json.dumps({
        "arguments": sys.argv[1:], "folder": os.getcwd(), "source": __file__,
        "chips": chips.VERSION, "redis": shutil.which("redis-server"),
    }))
    return int(os.environ.get("EXIT_WITH", 0))
"""


class Checkout:
    """A project, and beside it the only folder on PATH, which has Python but no Redis or package manager."""

    def __init__(self, folder):
        self.root, self.bin, self.wheels = folder / "my games" / "oyako", folder / "bin", folder / "wheels"

    def create(self):
        for folder in (self.root / "requirements", self.bin, self.wheels):
            folder.mkdir(parents=True)
        for name in ("dirname", "readlink"):
            (self.bin / name).symlink_to(shutil.which(name))
        (self.bin / "python3").symlink_to(Path(sys.executable).resolve())
        shutil.copy(ROOT / "run", self.root)
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        shutil.copy(Path(__file__).with_name("tiny_backend.py"), self.root)
        (self.root / "pyproject.toml").write_text(PYPROJECT)
        (self.root / "tiny.py").write_text(COMMAND)
        (self.root / "requirements/build.txt").touch()
        self.lock("1")

    def lock(self, version, digest=None):
        wheel = write_wheel(self.wheels, "chips", version, {"chips.py": f"VERSION = {version!r}"})
        digest = digest or hashlib.sha256(wheel.read_bytes()).hexdigest()
        (self.root / "requirements/runtime.txt").write_text(f"chips=={version} --hash=sha256:{digest}\n")

    def add_program(self, name, script):
        (self.bin / name).unlink(missing_ok=True)
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def run(self, *arguments, through=None, cwd=None, **variables):
        offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri()}
        return subprocess.run(
            [through or self.root / "run", *arguments],
            cwd=cwd or self.root,
            env={"PATH": str(self.bin), **offline, **variables},
            capture_output=True,
            text=True,
        )


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("first").resolve())
    checkout.create()
    return checkout, checkout.run("verify", "x")


@pytest.fixture
def ready(first_run):
    """The checkout after its first run, for tests that install nothing into .venv."""
    checkout, _ = first_run
    before = set(checkout.bin.iterdir())
    yield checkout
    for added in set(checkout.bin.iterdir()) - before:
        added.unlink()
    shutil.rmtree(checkout.root / ".tools", ignore_errors=True)


@pytest.fixture
def moved(first_run, tmp_path):
    """A copy of that checkout, .venv and all, in another place."""
    shutil.copytree(first_run[0].bin.parent, tmp_path / "copy", symlinks=True)
    return Checkout(tmp_path.resolve() / "copy")
