"""Parses the box's Python with the host's, which may be older."""

import ast
import re
import warnings
from collections.abc import Iterator

from tree_sitter import Node

from skillsentry.analysis.syntax.sitter import parse, text_of

_TEXTS = ("string", "concatenated_string")


def parse_python(code: str) -> ast.Module:
    """Raises what `ast.parse` does. Every statement keeps its line and column."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except SyntaxError:
            root = parse(code, "tree_sitter_python")
            if root.has_error:
                raise
            data = bytearray(code.encode(errors="replace"))
            _make_older(root, data)
            return ast.parse(data.decode())


def _make_older(node: Node, data: bytearray) -> None:
    """What Python 3.12 added is overwritten, byte for byte."""
    if node.type in _TEXTS:
        if not _is_expression(text_of(node)):
            _keep_only_fields(node, data)
        return
    for child in node.named_children:
        _make_older(child, data)
    if parameters := node.child_by_field_name("type_parameters"):
        _blank(parameters, data, line_end=b"\\\n")
    if node.type == "type_alias_statement":
        _blank(node.children[0], data, line_end=b"\\\n")
        _blank(node.named_children[0], data, line_end=b"\\\n")
        data[node.start_byte] = ord("_")


def _is_expression(text: str) -> bool:
    try:
        return bool(ast.parse(f"({text})"))
    except SyntaxError:
        return False


def _keep_only_fields(text: Node, data: bytearray) -> None:
    """A formatted string becomes a list of the expressions in it."""
    fields = list(_fields(text))
    for field in fields:
        _make_older(field, data)
    kept = [(field, data[field.start_byte : field.end_byte]) for field in fields]
    _blank(text, data, line_end=b" \n")
    for field, code in kept:
        data[field.start_byte : field.end_byte] = code
        data[data.index(b" ", field.end_byte)] = ord(",")
    data[text.start_byte], data[text.end_byte - 1] = b"[]"


def _fields(node: Node) -> Iterator[Node]:
    expression = node.child_by_field_name("expression")
    for child in node.named_children:
        yield from [child] if child == expression else _fields(child)


def _blank(node: Node, data: bytearray, line_end: bytes) -> None:
    spaces = re.sub(rb"[^\n]", b" ", bytes(data[node.start_byte : node.end_byte]))
    data[node.start_byte : node.end_byte] = spaces.replace(b" \n", line_end)
