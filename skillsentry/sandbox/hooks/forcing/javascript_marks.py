"""The first step in forcing JavaScript: marks that carry each statement's place through esbuild."""

from tree_sitter import Node

from skillsentry.analysis.statements.javascript import SEQUENCES, bodies, parse, survey, without_directives
from skillsentry.sandbox.hooks.edits import Edits
from skillsentry.sandbox.hooks.typescript import to_javascript

MARK = b"__a.at("
_ELEMENTS = {"jsx_element", "jsx_self_closing_element"}


def marked(source: bytes, is_typescript: bool) -> bytes:
    """Plain JavaScript, with braces round every body and a mark on every statement. Raises ParseError."""
    source = without_directives(source)
    root, has_types = parse(source, is_typescript)
    edits = Edits(source)
    unbraced: set[int] = set()
    converted: set[int] = set()
    for node, _, is_listed in survey(root):
        mark = b"%b%d,%d)" % (MARK, node.start_point.row + 1, node.start_point.column) if is_listed else b""
        if node.is_extra:  # a comment could swallow what is put after it
            edits.remove(node)
        elif node.id in unbraced:
            edits.wrap(node, b"{%b;" % mark, b"}")
        elif is_listed and node.parent and node.parent.type in SEQUENCES:
            edits.insert(node.start_byte, b";%b;" % mark)
        elif is_listed:
            edits.wrap(node, b"(%b," % mark, b")")
        for body in bodies(node):
            if body.type == "empty_statement":
                edits.remove(body, b"{}")
            elif body.type != "statement_block":
                unbraced.add(body.id)
        if node.type in _ELEMENTS and node.id not in converted:
            _keep_expressions(node, edits, converted)
    if root.children and root.children[0].type == "hash_bang_line":
        edits.remove(root.children[0])
    return to_javascript(edits.apply()) if has_types else edits.apply()


def _keep_expressions(element: Node, edits: Edits, converted: set[int]) -> None:
    """Node has no JSX, so an element becomes a list of the expressions in it."""
    position, text, waiting = element.start_byte, b"[", [element]
    while waiting:
        node = waiting.pop()
        if node.type != "jsx_expression":
            converted.add(node.id)
            waiting += reversed(node.named_children)
            continue
        for part in node.named_children:
            if part.type != "comment":
                inner = part.named_children[0] if part.type == "spread_element" else part
                edits.replace(position, inner.start_byte, text)
                position, text = inner.end_byte, b","
    edits.replace(position, element.end_byte, text + b"]")
