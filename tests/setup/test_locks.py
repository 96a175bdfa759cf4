import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pins(name):
    return set(re.findall(r"^\w\S*==\S+", (ROOT / "requirements" / name).read_text(), re.MULTILINE))


def test_the_tests_run_on_the_versions_that_users_get():
    assert pins("runtime.txt")
    assert pins("runtime.txt") | pins("build.txt") < pins("dev.txt")


def test_no_lock_names_an_index():
    for lock in (ROOT / "requirements").iterdir():
        assert "://" not in lock.read_text()
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ("\ndependencies = [", '\ndependencies = ["added",', True),
        ("\ndev = [", '\ndev = ["added",', True),
        ('requires-python = ">=3.', 'requires-python = ">=4.', True),
        ('description = "', 'description = "Reworded: ', False),
    ],
)
def test_the_locks_go_stale_when_a_requirement_changes_and_only_then(tmp_path, old, new, stale):
    for folder in ("scripts", "requirements"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text().replace(old, new))
    command = [sys.executable, tmp_path / "scripts/lock.py", "--check"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "is stale" in result.stderr) == (int(stale), stale)
