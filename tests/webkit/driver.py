"""The few WebDriver calls that the tests need. Selenium would block the loop on which the service runs."""

import asyncio
from contextlib import suppress

from aiohttp import ClientConnectionError

from tests.servers import eventually

ENTER = "\ue007"

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_MATCHING = """
const [selector, name] = arguments;
const nameOf = (element) => (element.ariaLabel ?? element.textContent).trim();
return [...document.querySelectorAll(selector)].filter(
  (each) => each.checkVisibility({ visibilityProperty: true }) && (name === null || nameOf(each) === name),
);
"""
_TAPPABLE = """
const [element] = arguments;
element.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = element.getBoundingClientRect();
return !element.disabled && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""
_REDRAWN = ("stale element reference", "element click intercepted", "element not interactable")


class DriverError(Exception):
    pass


class Window:
    def __init__(self, http, address):
        self._http, self._address = http, address

    @classmethod
    async def open(cls, http, driver):
        async def is_ready():
            with suppress(ClientConnectionError):
                return await cls(http, driver)._call("GET", "/status")

        await eventually(is_ready, "WebKit's driver")
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": {"args": ["--automation"]}}}
        session = await cls(http, driver)._call("POST", "/session", capabilities=wanted)
        window = cls(http, f"{driver}/session/{session['sessionId']}")
        await window._call("POST", "/window/rect", width=447, height=800)  # It can be no narrower.
        return window

    async def close(self):
        await self._call("DELETE", "")

    async def goto(self, url):
        await self._call("POST", "/url", url=url)

    async def run(self, script, *arguments):
        """Runs a function's body in the page, and waits for a promise that it returns."""
        return await self._call("POST", "/execute/sync", script=script, args=arguments)

    async def all(self, selector, name=None):
        """The elements that are drawn. `name` is the label, or else the text."""
        return await self.run(_MATCHING, selector, name)

    async def find(self, selector, name=None):
        """Waits for one, and gives the last."""
        return (await self.until(lambda: self.all(selector, name), f"{selector} {name or ''}"))[-1]

    async def read(self, selector, value="textContent"):
        """A property of each such element, once there is one."""
        await self.find(selector)
        script = f"return [...document.querySelectorAll(arguments[0])].map((element) => element.{value})"
        return await self.run(script, selector)

    async def try_tap(self, selector, name=None):
        """With a real pointer, if the element is there and nothing covers it."""
        try:
            for element in (await self.all(selector, name))[-1:]:
                if await self.run(_TAPPABLE, element):
                    await self._call("POST", f"/element/{element[_ELEMENT]}/click")
                    return True
        except DriverError as error:
            if error.args[0] not in _REDRAWN:
                raise
        return False

    async def tap(self, selector, name=None):
        await self.until(lambda: self.try_tap(selector, name), f"a tap on {selector} {name or ''}")

    async def press(self, name):
        await self.tap("button, .button", name)

    async def type(self, selector, text):
        await self._call("POST", f"/element/{(await self.find(selector))[_ELEMENT]}/value", text=text)

    async def until(self, condition, what):
        async def unhurried():
            return await condition() or await asyncio.sleep(0.08)

        try:
            return await eventually(unhurried, what)
        except AssertionError as error:
            error.add_note(f"The page says: {await self.run('return document.body.innerText')}")
            raise

    async def _call(self, method, path, **body):
        async with self._http.request(
            method, self._address + path, json=body if method == "POST" else None
        ) as response:
            value = (await response.json())["value"]
        if not response.ok:
            raise DriverError(value["error"], value["message"])
        return value
