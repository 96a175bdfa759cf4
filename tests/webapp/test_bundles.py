"""The bundles that the server joins: what they hold, that they keep a module's meaning, and their limits."""

import json
import re
import subprocess
from pathlib import PurePosixPath

import pytest
from tree_sitter import Parser, Query, QueryCursor

from service.web import bundles
from service.web.bundles import LOADER, Bundles
from service.web.modules import JAVASCRIPT, UnsupportedModule

PAGE = '<link rel="stylesheet" href="/static/own.css"><script type="module" src="/static/main.js"></script>'
FILES = {
    "own.css": "/* A comment. */\nbody {\n  margin: 0;\n}",
    "main.js": """
        /** @import { Die } from "./missing.js" */
        import { double, SIDES as sides, /* and */ Cup } from "./dice/sums.js";
        import * as again from "./again.js";
        import "./first.js";
        const words = `a // b ${`/* ${sides} */`} import("x")`; // export const no = 1;
        const shown = [double(sides), new Cup().holds, again.twice(4), again.least, words, globalThis.order];
        import("./later.js").then(({ late }) => console.log(JSON.stringify([...shown, late])));
    """,
    "dice/sums.js": """
        export const [SIDES, LEAST] = [6, 1];
        export function double(value) { return value * 2; }
        export class Cup { holds = /\\/*"/.source; }
        globalThis.order = ["sums"];
    """,
    "again.js": """
        import { LEAST } from "./dice/sums.js";
        export { double as twice } from "./dice/sums.js";
        export { LEAST as least };
    """,
    "first.js": 'globalThis.order.push("first");',
    "later.js": """
        import { SIDES } from "./dice/sums.js";
        export const late = SIDES + 1;
        export const draw = () => [loadStyles("/static/later.css"), art("cups", "red")];
    """,
    "later.css": "b { color: red }",
    "art/cups.svg": "<svg/>",
}
WINDOW = """
globalThis.window = globalThis;
globalThis.location = { origin: "http://127.0.0.1" };
globalThis.HTMLDialogElement = class {};
globalThis.document = {
  currentScript: { dataset: { bundles: "", entry: "main.js" } },
  body: { classList: new (class extends Set { contains = this.has; })() },
  createElement: () => ({}),
  querySelectorAll: () => [],
  head: { appendChild: (script) => setTimeout(() => script.onload((0, eval)(served[script.src]))) },
};
"""
NEWER_THAN_IOS_16 = {
    ".js": (
        r"\(\?<[=!]|\bstatic \{|\blinear\(",
        r"\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|isWellFormed|checkVisibility)\(",
        r"AbortSignal\.any|URL\.(canParse|parse)|OffscreenCanvas|[pP]opover",
        r"requestIdleCallback|adoptedStyleSheets|startViewTransition",
    ),
    ".css": (
        r"color-mix\(|light-dark\(|(rgb|hsl|lch)\(from |\b(linear|round|mod|pow|sqrt|abs|sign)\(|\dr?lh\b",
        r"@(property|starting-style|scope)|^\s*&|@media[^{]*[<>]|:nth-child\([^)]* of ",
    ),
}


def joined(**changed):
    files = FILES | {f"{name}.js": source for name, source in changed.items()}
    return Bundles({path: text.encode() for path, text in files.items()}, {"page": PAGE})


def held(site, page, path):
    return re.findall(r'^"([\w/.-]+)": ', site.asset(page, path).body.decode(), re.MULTILINE)


def node(*arguments):
    return json.loads(subprocess.check_output(["node", *arguments], timeout=60))


def test_bundled_modules_do_what_they_do_as_modules(tmp_path):
    for path, text in {**FILES, "package.json": '{"type": "module"}'}.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    served = {path: joined().asset("page", path).body.decode() for path in ("main.js", "later.js")}
    loader = bundles.installed().files[LOADER].decode()
    as_modules = node(tmp_path / "main.js")
    assert as_modules[0] == 12
    assert node("-e", f"const served = {json.dumps(served)};{WINDOW}{loader}") == as_modules


def test_a_bundle_has_the_styles_and_art_that_it_names_and_nothing_of_the_pages_first():
    site = joined()
    assert held(site, "page", "main.js") == ["main.js", "dice/sums.js", "again.js", "first.js"]
    assert held(site, "page", "later.js") == ["later.js", "later.css", "art/cups.svg"]
    assert site.asset("page", "page.css").body.split() == b"body { margin: 0; }".split()
    assert [site.asset("page", "../main.js"), site.asset("other", "main.js")] == [None, None]


def test_any_change_is_a_new_version():
    assert joined().version == joined().version != joined(later="").version


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("export let turn = 0;", "export let turn"),
        ("export default function play() {}", "export default"),
        ("export default 1;", "export default"),
        ('export * from "./first.js";', r"export \*"),
        ("export const { seat } = table;", "export const"),
        ('import first from "./first.js";', "import first"),
        ('import "./main.js";', "main.js → again.js → main.js"),
        ('import "./gone.js";', "again.js needs gone.js"),
        ("const = ;", "syntax error"),
    ],
)
def test_a_module_whose_meaning_would_change_is_refused(source, complaint):
    with pytest.raises(UnsupportedModule, match=complaint):
        joined(again=source).asset("page", "main.js")


def test_every_module_of_ours_can_be_bundled():
    site = bundles.installed()
    everything = "".join(f'import "./{path}";' for path in site.files if re.fullmatch(r".+/.+\.js", path))
    whole = Bundles(site.files | {"main.js": everything.encode()}, {"page": PAGE})
    script = whole.asset("page", "main.js").body
    # This finds a top-level await, and import.meta.
    subprocess.run(["node", "--check", "--input-type=commonjs"], input=script, check=True, timeout=60)
    assert re.findall(rb"\b(?:loadStyles|loadArt|art)\(`.*", script) == [], "name it in one plain string"


def test_the_pages_use_nothing_that_ios_16_is_known_to_lack():
    found = []
    for path, source in bundles.installed().files.items():
        code = re.sub(r"(?s)/\*.*?\*/", "", source.decode())
        for pattern in NEWER_THAN_IOS_16.get(PurePosixPath(path).suffix, ()):
            found += [(path, match[0]) for match in re.finditer(pattern, code, re.MULTILINE)]
    assert found == []


def test_safari_gets_its_own_form_of_each_property_that_it_knows_only_so():
    for path, source in bundles.installed().files.items():
        for name in (b"user-select:", b"backdrop-filter:"):
            plain, prefixed = source.count(b" " + name), source.count(b"-webkit-" + name)
            assert plain == prefixed, (path, name)


def test_the_loader_has_only_the_syntax_of_es5():
    newer = """[
      (lexical_declaration) (arrow_function) (template_string) (class_declaration) (optional_chain)
      (spread_element) (object_pattern) (array_pattern) (assignment_pattern) (method_definition)
      (shorthand_property_identifier) (await_expression) "of" "??" "??=" "||="
    ] @newer (arguments "," @newer . ")")"""
    tree = Parser(JAVASCRIPT).parse(bundles.installed().files[LOADER])
    assert QueryCursor(Query(JAVASCRIPT, newer)).captures(tree.root_node) == {}
