"""Rewrites an ES module as a function, so that many fit into one script. `static/loader.js` calls them.

A module runs once, after what it imports, and hands its exports over as plain values. That keeps the meaning
of every module without a cycle of imports or an export that changes; the other forms are refused.
"""

import json
import posixpath
import re
from dataclasses import dataclass, field

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

JAVASCRIPT = Language(tree_sitter_javascript.language())

_REWRITTEN = Query(
    JAVASCRIPT,
    "[(comment) (import_statement) (export_statement) (import)] @node",
)
_STYLES = re.compile(r'"/static/([\w/.-]+\.css)"')
_ART = re.compile(r'\b(?:art|loadArt)\(\s*"([\w-]+)"')


class UnsupportedModule(Exception):
    pass


@dataclass(frozen=True)
class Module:
    function: str
    needs: list[str]
    """The modules that it imports statically, and the styles and art that it names; by path in static/."""


@dataclass
class _Links:
    """What a module's import and export statements come to."""

    path: str
    needs: list[str] = field(default_factory=list)
    imports: list[str] = field(default_factory=list)
    exports: list[str] = field(default_factory=list)

    def require(self, source: Node) -> str:
        """The expression for another module's exports."""
        needed = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), _text(source)[1:-1]))
        self.needs.append(needed)
        return f"$require({json.dumps(needed)})"


def rewrite(path: str, source: bytes) -> Module:
    tree = Parser(JAVASCRIPT).parse(source)
    if tree.root_node.has_error:
        raise UnsupportedModule(f"{path} has a syntax error")
    links, parts, position = _Links(path), [], 0
    nodes = QueryCursor(_REWRITTEN).captures(tree.root_node).get("node", [])
    for node in sorted(nodes, key=lambda node: node.start_byte):
        if node.start_byte >= position:
            replacement, end = _replace(node, links)
            parts += [source[position : node.start_byte].decode(), replacement]
            position = end
    body = "".join([*parts, source[position:].decode()]).strip()
    lines = [*links.imports, body, f"return {{ {', '.join(links.exports)} }};"]
    function = "function ($require, $import) {\n" + "\n".join(lines) + "\n}"
    art = [f"art/{sheet}.svg" for sheet in _ART.findall(body)]
    return Module(function, [*links.needs, *_STYLES.findall(body), *art])


def _replace(node: Node, links: _Links) -> tuple[str, int]:
    """What takes the place of the node's start, and up to which byte."""
    if node.type == "import":
        return "$import", node.end_byte
    if node.type == "import_statement":
        _import(node, links)
    elif node.type == "export_statement":
        if declaration := node.child_by_field_name("declaration"):
            links.exports += _declared(node, declaration, links.path)
            return "", declaration.start_byte
        _export_list(node, links)
    return "", node.end_byte


def _import(statement: Node, links: _Links) -> None:
    *clauses, source = _parts(statement)
    module = links.require(source)
    if not clauses:
        links.imports.append(f"{module};")
    for binding in (binding for clause in clauses for binding in _parts(clause)):
        if binding.type == "named_imports":
            names = ", ".join(": ".join(map(_text, _parts(specifier))) for specifier in _parts(binding))
            links.imports.append(f"const {{ {names} }} = {module};")
        elif binding.type == "namespace_import":
            links.imports.append(f"const {_text(_parts(binding)[0])} = {module};")
        else:
            raise _unsupported(links.path, statement)


def _export_list(statement: Node, links: _Links) -> None:
    """`export { a, b as c }`, with or without `from`."""
    clause, *sources = _parts(statement)
    if clause.type != "export_clause":
        raise _unsupported(links.path, statement)
    module = links.require(sources[0]) if sources else None
    if module:
        links.imports.append(f"{module};")
    for specifier in _parts(clause):
        names = [_text(name) for name in _parts(specifier)]
        links.exports.append(f"{names[-1]}: {module}.{names[0]}" if module else f"{names[-1]}: {names[0]}")


def _declared(statement: Node, declaration: Node, path: str) -> list[str]:
    """The names that `export const`, `export function` or `export class` gives."""
    if _text(statement).startswith(("export default", "export let", "export var")):
        raise _unsupported(path, statement)
    holders = _parts(declaration) if declaration.type == "lexical_declaration" else [declaration]
    names = [_parts(holder)[0] for holder in holders]
    names = [part for name in names for part in (_parts(name) if name.type == "array_pattern" else [name])]
    if any(name.type != "identifier" for name in names):
        raise _unsupported(path, statement)
    return [_text(name) for name in names]


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _unsupported(path: str, statement: Node) -> UnsupportedModule:
    line = _text(statement).partition("\n")[0]
    return UnsupportedModule(f"{path}: `{line}` can't be bundled. Import and export constants, by name.")
