"""Real WebKit, the engine of every iPhone, in front of the real service: WebKitGTK on a virtual screen."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from aiohttp import ClientSession

from service.web import bundles
from tests.browser import conftest as chromium
from tests.servers import free_port
from tests.webkit.driver import Window

club = chromium.club

# WebDriver can't read WebKit's console, so this runs before each page's loader.
NOTE_PROBLEMS = b"""{
  const note = (problem) => sessionStorage.problems = `${sessionStorage.problems ?? ""}${problem}\\n`;
  console.error = note;
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
}
"""


@contextmanager
def running(*command, **options):
    """Ends the program with all that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    """The driver's address."""
    if sys.platform != "linux":
        pytest.skip("WebKitGTK's driver runs only on Linux")
    assert shutil.which("WebKitWebDriver"), "there is no WebKit; ./run test installs it"
    home, port = tmp_path_factory.mktemp("webkit"), free_port()
    with ExitStack() as stack:
        screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "600x900x24", "-nolisten", "tcp", "-noreset")
        xvfb = stack.enter_context(running(*screen, stdout=subprocess.PIPE))
        environment = os.environ | {
            "DISPLAY": f":{int(xvfb.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "HOME": str(home),
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_A11Y_BUS_ADDRESS": "",
            "LC_ALL": "C.UTF-8",
            # There is no GPU, and imitating one takes four times the work.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(running("WebKitWebDriver", f"--port={port}", env=environment))
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
async def page(service, webkit, monkeypatch):
    """Fails the test on a script error, a missing text or a breach of the content security policy."""
    files, pages = bundles.read_webapp()
    watched = bundles.Bundles(files | {bundles.LOADER: NOTE_PROBLEMS + files[bundles.LOADER]}, pages)
    monkeypatch.setattr(bundles, "installed", lambda: watched)
    async with ClientSession() as http:
        window = await Window.open(http, webkit)
        try:
            yield window
            assert await window.run("return sessionStorage.problems ?? ''") == ""
        finally:
            await window.close()
