import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PIN_OR_HASH = re.compile(
    r"""[\w.-]+==[\w.!+]+( ; [\w .'<>=!*()]+)? \\|    --hash=sha256:[0-9a-f]{64}( \\)?"""
)


def pins(name):
    return set(re.findall(r"^\w\S*==\S+", (ROOT / "requirements" / name).read_text(), re.MULTILINE))


def test_the_tests_run_on_the_versions_that_users_get():
    assert pins("runtime.txt")
    assert pins("runtime.txt") | pins("build.txt") < pins("dev.txt")


@pytest.mark.parametrize("name", ["runtime.txt", "build.txt", "dev.txt"])
def test_a_lock_holds_only_hashed_pins_and_so_no_index_or_path(name):
    _, command, *lines = (ROOT / "requirements" / name).read_text().splitlines()
    assert command.split() == ["#", "scripts/lock"]
    assert [line for line in lines if not PIN_OR_HASH.fullmatch(line)] == []


def test_the_web_tools_lock_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def test_the_build_lock_is_made_from_what_the_build_requires():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert set(project["build-system"]["requires"]) <= set(project["dependency-groups"]["build"])
