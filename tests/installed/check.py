"""Install Oyako as a user would, away from the checkout, and see that the demo works there."""

import argparse
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("engine", "replays", "service", "webapp")
ROUTES = ("/healthz", "/sandbox/", "/app", "/texts/en.json")
PATIENCE_SECONDS = 60
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("OYAKO_", "PYTHON"))}


def require(condition, problem):
    if not condition:
        sys.exit(f"Installed check failed: {problem}")


def pip(*arguments):
    command = [sys.executable, "-I", "-m", "pip", *arguments, "-qq", "--disable-pip-version-check"]
    require(subprocess.run(command, env=ENVIRONMENT, timeout=300).returncode == 0, "pip reported an error")


def build_wheel(folder):
    pip("wheel", "--no-build-isolation", "--no-deps", "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def install(requirement, venv):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    into_venv = ("--python", venv / "bin/python", "install", "--no-compile")
    if requirement:
        pip(*into_venv, requirement)
    else:
        pip(*into_venv, "--require-hashes", "--requirement", ROOT / "requirements/runtime.txt")
        pip(*into_venv, "--no-index", build_wheel(venv.parent))  # Fails if it needs more than the lock.


def check_files(venv):
    listing = subprocess.check_output(["git", "ls-files", "-z", *PACKAGES], cwd=ROOT, text=True)
    tracked = listing.split("\0")[:-1]
    require(tracked, "git lists no files")
    [site] = venv.glob("lib/*/site-packages")
    missing = [name for name in tracked if not (site / name).is_file()]
    require(not missing, f"tracked, but not installed: {', '.join(missing)}")
    print(f"All {len(tracked)} tracked files are installed")


def status(url):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=10) as reply:
            return reply.status
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def check_routes(demo, origin):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (health := status(f"{origin}/healthz")) != 200:
        require(demo.poll() is None, f"the demo exited with {demo.returncode} before it was healthy")
        require(time.monotonic() < deadline, f"/healthz gave {health or 'no answer'}")
        time.sleep(0.2)
    for route in ROUTES:
        answer = status(origin + route)
        require(answer == 200, f"{route} gave {answer or 'no answer'}")
        print(f"200 {route}")


def check_demo(venv, scratch):
    port, data, elsewhere, log = free_port(), scratch / "the data", scratch / "elsewhere", scratch / "log"
    elsewhere.mkdir()
    with log.open("w") as output:
        command = [venv / "bin/oyako", "demo", "--port", str(port), "--data", data]
        demo = subprocess.Popen(command, cwd=elsewhere, env=ENVIRONMENT, stdout=output, stderr=output)
    try:
        check_routes(demo, f"http://127.0.0.1:{port}")
        demo.terminate()
        with suppress(subprocess.TimeoutExpired):
            demo.wait(PATIENCE_SECONDS)
        require(demo.returncode is not None, "the demo didn't stop on SIGTERM")
        require(demo.returncode == 0, f"the demo exited with {demo.returncode} on SIGTERM")
        require(not list(data.rglob("redis.pid")), "the demo left its Redis running")
        require("Traceback" not in log.read_text(), "the demo printed a traceback")
        print("Clean exit on SIGTERM")
    finally:
        demo.kill()
        demo.wait()
        for pidfile in data.rglob("redis.pid"):
            with suppress(ProcessLookupError):
                os.kill(int(pidfile.read_text()), signal.SIGKILL)
        print(log.read_text(), end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "requirement",
        nargs="?",
        help="what to give pip, which then picks the newest dependencies; by default a wheel of this "
        "checkout, with the locked ones",
    )
    requirement = parser.parse_args().requirement
    ENVIRONMENT["PATH"] = f"{ROOT / '.tools/bin'}{os.pathsep}{ENVIRONMENT['PATH']}"  # a Redis from ./run
    with tempfile.TemporaryDirectory(prefix="oyako-") as folder:
        scratch = Path(folder)
        ENVIRONMENT["XDG_STATE_HOME"] = str(scratch / "state")
        install(requirement, scratch / "venv")
        check_files(scratch / "venv")
        check_demo(scratch / "venv", scratch)
