"""Turns `import` and `export` into calls on `__m`, so that a module can be run afresh in each pass."""

import json
from collections.abc import Iterator

from tree_sitter import Node

from skillsentry.sandbox.hooks.edits import Edits, text_of, walk

_BINDINGS = {"identifier", "shorthand_property_identifier_pattern"}


def bound_names(pattern: Node | None) -> Iterator[bytes]:
    if pattern is None:
        return
    if pattern.type in _BINDINGS:
        yield text_of(pattern)
    elif pattern.type == "variable_declarator" or pattern.type.endswith(
        ("class_declaration", "function_declaration")
    ):
        yield from bound_names(pattern.child_by_field_name("name"))
    elif pattern.type == "pair_pattern":
        yield from bound_names(pattern.child_by_field_name("value"))
    elif pattern.type.endswith("assignment_pattern"):
        yield from bound_names(pattern.child_by_field_name("left"))
    else:
        for part in pattern.named_children:
            yield from bound_names(part)


class Links:
    """What a module imports and exports. Both are hoisted, as in the language."""

    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self._imports: list[bytes] = []
        self._exports: list[bytes] = []

    def preamble(self) -> bytes:
        return b"".join(self._exports + self._imports)

    def take_import(self, node: Node) -> None:
        names = {}
        for part in walk(node):
            if part.type == "import_specifier":
                name, alias = _renaming(part)
                names[alias] = name
            elif part.type in ("import_clause", "namespace_import"):
                remote = "default" if part.type == "import_clause" else "*"
                names |= {_text(name): remote for name in part.named_children if name.type == "identifier"}
        self._link(b"take", node, names)

    def take_export(self, node: Node) -> Node | None:
        """Returns the declaration or value that is still to be run."""
        declaration, value = node.child_by_field_name("declaration"), node.child_by_field_name("value")
        if declaration:
            is_default = any(child.type == "default" for child in node.children)
            self._edits.replace(node.start_byte, declaration.start_byte)
            for name in bound_names(declaration):
                self._offer("default" if is_default else name.decode(), name.decode())
        elif value:
            self._edits.replace(node.start_byte, value.start_byte)
            self._edits.wrap(value, b"try{__m.exports.default=(", b")}catch(__e){__a.survive(__e)}")
        else:
            self._take_list(node)
        return declaration or value

    def _take_list(self, node: Node) -> None:
        names = {}
        for part in walk(node):
            if part.type == "export_specifier":
                name, alias = _renaming(part)
                names[alias] = name
            elif part.type == "namespace_export":
                names[_text(part.named_children[0])] = "*"
        if node.child_by_field_name("source"):
            is_whole = any(child.type == "*" for child in node.children)
            self._link(b"passOn", node, None if is_whole else names)
            return
        self._edits.remove(node)
        for alias, name in names.items():
            self._offer(alias, name)

    def _link(self, verb: bytes, node: Node, names: dict[str, str] | None) -> None:
        source = text_of(node.child_by_field_name("source"))
        self._imports.append(b"__m.%b(%b,%b);" % (verb, source, json.dumps(names).encode()))
        self._edits.remove(node)

    def _offer(self, name: str, local: str) -> None:
        self._exports.append(f"__m.offer({json.dumps(name)},()=>{local});".encode())


def _text(node: Node | None) -> str:
    return text_of(node).decode(errors="replace").strip("'\"")


def _renaming(specifier: Node) -> tuple[str, str]:
    name = _text(specifier.child_by_field_name("name"))
    return name, _text(specifier.child_by_field_name("alias")) or name
