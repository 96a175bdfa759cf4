import json
import shlex
import shutil

import pytest

REDIS_8 = "echo Redis server v=8.0.1"


def seen(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_the_first_run_says_on_stderr_what_it_installs_and_needs_no_redis_to_verify(first_run):
    _, result = first_run
    assert seen(result)["chips"] == "1"
    assert seen(result)["redis"] is None
    assert "Installing the Python packages in requirements/runtime.txt" in result.stderr


def test_a_later_run_is_silent_and_keeps_arguments_folder_and_exit_status(ready, tmp_path):
    arguments = ["verify", "a hand.jsonl", "", "*", "--key=$HOME"]
    (tmp_path / "link").symlink_to(ready.root / "run")
    result = ready.run(*arguments, through="./link", cwd=tmp_path, EXIT_WITH="2")
    assert (result.returncode, result.stderr) == (2, "")
    assert json.loads(result.stdout)["arguments"] == arguments
    assert json.loads(result.stdout)["folder"] == str(tmp_path.resolve())


def test_a_venv_from_elsewhere_is_adopted_with_what_it_holds(moved):
    (moved.root / ".venv/mine").touch()
    assert seen(moved.run("verify"))["source"] == str(moved.root / "tiny.py")
    assert (moved.root / ".venv/mine").exists()


def test_a_changed_lock_is_installed_only_if_its_hash_matches(moved):
    moved.lock("2", digest="0" * 64)
    refused = moved.run("verify")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "DO NOT MATCH THE HASHES" in refused.stderr
    moved.lock("2")
    assert seen(moved.run("verify"))["chips"] == "2"


@pytest.mark.parametrize("command", ["demo", "serve", "backup"])
def test_with_no_redis_and_no_way_to_get_it_one_line_says_so(ready, command):
    result = ready.run(command)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "Put redis-server 7.0 or later" in line


def test_help_and_an_outside_redis_need_no_redis_here(ready, tmp_path):
    url = f"unix://{tmp_path}/redis.sock"
    assert seen(ready.run("demo", "--help"))
    assert seen(ready.run("serve", OYAKO_REDIS_URL=url))
    (tmp_path / ".env").write_text(f'\ufeffOYAKO_REDIS_URL="{url}"\r\n', encoding="utf-8")
    assert seen(ready.run("serve", cwd=tmp_path))
    (tmp_path / ".env").write_text(f"# OYAKO_REDIS_URL={url}\nOYAKO_REDIS_URL=\nOTHER=1\n")
    assert ready.run("serve", cwd=tmp_path).returncode == 1


def test_a_recent_redis_is_used_as_it_is(ready):
    ready.add_program("redis-server", REDIS_8)
    ready.add_program("brew", "exit 1")
    result = ready.run("demo")
    assert (seen(result)["redis"], result.stderr) == (str(ready.bin / "redis-server"), "")


def test_an_old_redis_is_replaced_from_the_next_source_when_the_first_fails(ready):
    ready.add_program("redis-server", "echo Redis server v=6.0.16")
    ready.add_program("conda", "echo no network; exit 1")
    ready.add_program("new-redis", REDIS_8)
    pour = shlex.join([shutil.which("cp"), str(ready.bin / "new-redis"), str(ready.bin / "redis-server")])
    ready.add_program("brew", f'[ "$*" = "install redis" ] && {pour}')
    result = ready.run("demo")
    assert seen(result)["arguments"] == ["demo"]
    story = ["Installing Redis from conda-forge", "no network", "Installing Redis from brew"]
    assert sorted(story, key=result.stderr.index) == story
