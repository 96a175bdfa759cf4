"""Joins the pages' files in memory, so that a page takes a few requests and a later visit none.

A bundle is one script with a file and all that it needs: modules, styles and art. Its address holds a hash of
every page, file and text, so a browser can keep it for ever and still never run old code after an upgrade.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Template

import webapp
from replays.texts import catalog
from service.texts import LANGUAGES
from service.web import modules
from service.web.assets import Asset
from service.web.modules import Module, UnsupportedModule

LOADER = "loader.js"
STYLESHEET = "page.css"

_ENTRY = re.compile(r'<script type="module" src="/static/(.+?)"></script>')
_STYLE_LINK = re.compile(r'\s*<link rel="stylesheet" href="/static/(.+?)">')
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


class Page:
    """A page's HTML, with `$loader` in the place of its stylesheets and its script."""

    def __init__(self, html: str, entry: str) -> None:
        self.entry = entry
        self.styles: list[str] = _STYLE_LINK.findall(html)
        self.template = Template(_ENTRY.sub("$loader", _STYLE_LINK.sub("", html)))


class Bundles:
    def __init__(self, files: dict[str, bytes], pages: dict[str, str]) -> None:
        """`files` go by their path in static/, and the pages' HTML by name."""
        self.files = files
        self.pages = {
            name: Page(html, entry[1]) for name, html in pages.items() if (entry := _ENTRY.search(html))
        }
        bundler = [Path(file).read_bytes() for file in (__file__, modules.__file__)]
        everything = repr([sorted(files.items()), sorted(pages.items()), bundler])
        self.version = hashlib.sha256(everything.encode()).hexdigest()[:12]
        self._modules: dict[str, Module] = {}
        self._assets: dict[tuple[str, str], Asset] = {}

    def address(self, page: str, path: str = "") -> str:
        return f"/bundles/{self.version}/{page}/{path}"

    def asset(self, page: str, path: str) -> Asset | None:
        """What is served at `address(page, path)`."""
        if page not in self.pages or (path not in self.files and path != STYLESHEET):
            return None
        if (page, path) not in self._assets:
            self._assets[page, path] = self._make(self.pages[page], path)
        return self._assets[page, path]

    def needed_by(self, path: str) -> list[str]:
        """The file and all that it needs."""
        return list(self._walk(path, (), set()))

    def _make(self, page: Page, path: str) -> Asset:
        if path == LOADER:
            return Asset.of(self.files[path], "text/javascript")
        if path == STYLESHEET:
            return Asset.of("".join(map(self._css, page.styles)).encode(), "text/css")
        present = set() if path == page.entry else set(self.needed_by(page.entry))
        entries = [f"{json.dumps(each)}: {self._value(each)},\n" for each in self._walk(path, (), present)]
        return Asset.of(
            f'"use strict";\noyako.define({{\n{"".join(entries)}}});\n'.encode(), "text/javascript"
        )

    def _walk(self, path: str, importers: tuple[str, ...], seen: set[str]) -> Iterator[str]:
        if path in importers:
            raise UnsupportedModule(
                f"modules import each other in a circle: {' → '.join((*importers, path))}"
            )
        if path not in self.files:
            raise UnsupportedModule(f"{importers[-1]} needs {path}, which doesn't exist")
        if path not in seen:
            seen.add(path)
            yield path
            for needed in self._module(path).needs if path.endswith(".js") else ():
                yield from self._walk(needed, (*importers, path), seen)

    def _value(self, path: str) -> str:
        """The file as a JavaScript expression."""
        if path.endswith(".js"):
            return self._module(path).function
        text = self._css(path) if path.endswith(".css") else self.files[path].decode()
        return text if path.endswith(".json") else json.dumps(text, ensure_ascii=False)

    def _module(self, path: str) -> Module:
        if path not in self._modules:
            self._modules[path] = modules.rewrite(path, self.files[path])
        return self._modules[path]

    def _css(self, path: str) -> str:
        return "".join(
            line.strip() + " " for line in _CSS_COMMENT.sub("", self.files[path].decode()).splitlines()
        )


@cache
def installed() -> Bundles:
    return Bundles(*read_webapp())


def read_webapp() -> tuple[dict[str, bytes], dict[str, str]]:
    """Reads all of `webapp/` at once, so that an upgrade under a running server can't mix two versions."""
    static, pages = webapp.ROOT / "static", webapp.ROOT / "pages"
    files = {
        file.relative_to(static).as_posix(): file.read_bytes()
        for file in static.rglob("*")
        if file.suffix in (".js", ".css", ".svg")
    }
    for language in LANGUAGES:
        texts = {key: text for key, text in sorted(catalog(language).items()) if not key.startswith("bot.")}
        files[f"texts/{language}.json"] = json.dumps(
            texts, ensure_ascii=False, separators=(",", ":")
        ).encode()
    head = (pages / "head.html").read_text("utf-8")
    return files, {file.stem: file.read_text("utf-8").replace("$head", head) for file in pages.glob("*.html")}
