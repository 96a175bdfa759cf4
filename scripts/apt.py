"""Debian packages without root: downloaded and unpacked under .tools/, unknown to the system."""

import shutil
import tempfile
import threading
from functools import cache
from pathlib import Path

from steps import TOOLS, StepError, call

# The system's hooks assume root, and its package lists may be old or absent.
CONFIGURATION = """
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Dir::State::Lists "{lists}";
Dir::Cache "{scratch}";
Debug::NoLocking "true";
APT::Install-Recommends "false";
"""
LISTS = TOOLS / "apt-lists"

_updating = threading.Lock()


def is_present() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg-deb"))


def unpack(package: str, *others: str) -> Path:
    """Unpack packages, with the dependencies that the system lacks; return the folder that stands for /."""
    if not is_present():
        raise StepError("There is no apt on this system.")
    tree = TOOLS / "apt" / package
    with _updating:
        _update_lists()
    with tempfile.TemporaryDirectory() as scratch:
        _apt_get(scratch, "install", "--download-only", "--reinstall", package, *others)
        shutil.rmtree(tree, ignore_errors=True)
        tree.mkdir(parents=True)
        for archive in Path(scratch).glob("archives/*.deb"):
            call("dpkg-deb", "--extract", archive, tree)
    return tree


@cache
def _update_lists() -> None:
    """Once for all the programs that this run installs."""
    (LISTS / "partial").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        _apt_get(scratch, "update")


def _apt_get(scratch: str, *arguments: str) -> None:
    Path(scratch, "archives", "partial").mkdir(parents=True)
    configuration = Path(scratch, "apt.conf")
    configuration.write_text(CONFIGURATION.format(lists=LISTS, scratch=scratch))
    call("apt-get", "--config-file", configuration, "--yes", *arguments)


def library_path(tree: Path) -> str:
    """LD_LIBRARY_PATH for the programs in an unpacked tree."""
    patterns = ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib/*-linux-*/pulseaudio")
    return ":".join(str(folder) for pattern in patterns for folder in tree.glob(pattern))


def relocate(tree: Path, program: Path, path: str) -> None:
    """Make a path that is compiled into a program relative to the tree's usr/, keeping its length."""
    if program.exists() and (tree / path.lstrip("/")).exists():
        relative = path.replace("/usr", "././", 1)
        program.write_bytes(program.read_bytes().replace(f"{path}\0".encode(), f"{relative}\0".encode()))
