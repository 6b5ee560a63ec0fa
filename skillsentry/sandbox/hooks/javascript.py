"""Prepares a script for node: as JavaScript, and a call before each statement that notes its line.

V8's own coverage counts a whole block as run when a call in its middle throws, which would show
lines as reached that never were.
"""

import zlib
from contextlib import suppress
from functools import lru_cache

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from skillsentry.domain.statements import ParseError
from skillsentry.sandbox.hooks.edits import Edits, text_of, walk

_LANGUAGE = Language(tree_sitter_javascript.language())
_LARGEST_MARKED = 200_000  # bytes; bundles beyond it still give stacks
_SEQUENCES = {"program", "statement_block", "switch_case", "switch_default"}
_BODIES = {
    "if_statement": "consequence", "for_statement": "body", "for_in_statement": "body",
    "while_statement": "body", "do_statement": "body",
}  # fmt: skip
_BRANCHES = {"statement_block", "arrow_function", "ternary_expression", "class_body", "switch_body", *_BODIES}
_BUN_NAMES = {
    b"import.meta.main": b"(import.meta.filename===process.argv[1])",
    b"import.meta.dir": b"import.meta.dirname",
    b"import.meta.path": b"import.meta.filename",
}
_COMMONJS_NAMES = {b"require", b"module", b"__dirname", b"__filename"}


def cache_name(source: bytes) -> str:
    """The payload works the same name out from the file that it is about to run."""
    return f"{len(source)}-{zlib.adler32(source)}"


@lru_cache(maxsize=512)
def prepare(source: bytes, is_typescript: bool) -> bytes:
    """`m` for an ES module or `c` for CommonJS, and then the code."""
    if is_typescript:
        from skillsentry.sandbox.hooks.typescript import to_javascript

        with suppress(ParseError):  # node then says what is wrong with it
            source = to_javascript(source)
    root = Parser(_LANGUAGE).parse(source).root_node
    edits = Edits(source)
    is_module = _is_module(root)
    if is_module and is_typescript:
        _lend_commonjs_names(root, edits)
    if not root.has_error and len(source) <= _LARGEST_MARKED:
        _mark(root, edits)
    return (b"m" if is_module else b"c") + edits.apply()


def _is_module(root: Node) -> bool:
    if any(node.type in ("import_statement", "export_statement") for node in root.children):
        return True
    functions: set[int] = set()
    for node in walk(root, functions):
        if node.type in ("await", "meta_property"):
            return True
        if "function" in node.type or node.type == "method_definition":
            functions.add(node.id)
    return False


def _lend_commonjs_names(root: Node, edits: Edits) -> None:
    """TypeScript runners let a file mix `import` with `require` and `__dirname`."""
    used, declared = set(), set()
    for node in walk(root):
        if node.type == "identifier" and text_of(node) in _COMMONJS_NAMES and node.parent:
            used.add(text_of(node))
            if node.parent.child_by_field_name("name") == node or node.parent.type == "import_clause":
                declared.add(text_of(node))
    if names := b",".join(sorted(used - declared)):
        first = next(node for node in root.children if node.type != "hash_bang_line")
        edits.insert(first.start_byte, b"const{%b}=globalThis.__scope(import.meta.url);" % names)


def _note(node: Node) -> bytes:
    first = last = node.start_point.row + 1
    if node.end_point.row >= first:  # its lines up to the first branch are reached with it
        branches = (part.start_point.row for part in walk(node) if part.type in _BRANCHES)
        last = next(branches, node.end_point.row) + 1
    return b"globalThis.__at?.(__here__,%d,%d)" % (first, last)


def _is_statement(node: Node) -> bool:
    if node.type == "expression_statement" and node.children[0].type == "string":
        return False  # "use strict" must stay first
    return node.type.endswith(("_statement", "_declaration")) and node.type != "empty_statement"


def _mark(root: Node, edits: Edits) -> None:
    braced: set[int] = set()
    listed: set[int] = set()
    for node in walk(root):
        if node.id in listed:
            edits.insert(node.start_byte, b";" + _note(node) + b";")
        elif node.id in braced and _is_statement(node):
            edits.wrap(node, b"{" + _note(node) + b";", b"}")
        if node.type in _SEQUENCES:
            listed.update(child.id for child in node.named_children if _is_statement(child))
        elif node.type == "else_clause":
            braced.update(child.id for child in node.named_children)
        elif node.type in _BODIES and (body := node.child_by_field_name(_BODIES[node.type])):
            braced.add(body.id)
        elif node.type == "arrow_function":
            body = node.child_by_field_name("body")
            if body and body.type != "statement_block":
                edits.wrap(body, b"(" + _note(body) + b",", b")")
        elif node.type == "member_expression" and text_of(node) in _BUN_NAMES:
            edits.remove(node, _BUN_NAMES[text_of(node)])
        elif node.type == "call_expression" and text_of(node.child_by_field_name("function")) == b"eval":
            # A direct eval sees local names, so it cannot be replaced by a wrapper.
            edits.wrap(node.children[-1], b"((globalThis.__code??(x=>x))", b")")
