"""Debian packages without root: downloaded and unpacked under .tools/, unknown to the system."""

import shutil
import tempfile
from pathlib import Path

from steps import TOOLS, StepError, call

# The system's hooks assume root, and its package lists may be old or absent.
CONFIGURATION = """
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Dir::State::Lists "{scratch}/lists";
Dir::Cache "{scratch}";
Debug::NoLocking "true";
APT::Install-Recommends "false";
"""


def is_present() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg-deb"))


def unpack(package: str) -> Path:
    """Unpack a package, with the dependencies that the system lacks; return the folder that stands for /."""
    if not is_present():
        raise StepError("There is no apt on this system.")
    tree = TOOLS / "apt" / package
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for folder in ("lists", "archives"):
            (scratch / folder / "partial").mkdir(parents=True)
        (scratch / "apt.conf").write_text(CONFIGURATION.format(scratch=scratch))
        apt_get = ("apt-get", "--config-file", scratch / "apt.conf", "--yes")
        call(*apt_get, "update")
        call(*apt_get, "install", "--download-only", "--reinstall", package)
        shutil.rmtree(tree, ignore_errors=True)
        tree.mkdir(parents=True)
        for archive in scratch.glob("archives/*.deb"):
            call("dpkg-deb", "--extract", archive, tree)
    return tree


def library_path(tree: Path) -> str:
    """LD_LIBRARY_PATH for the programs in an unpacked tree."""
    patterns = ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib/*-linux-*/pulseaudio")
    return ":".join(str(folder) for pattern in patterns for folder in tree.glob(pattern))
