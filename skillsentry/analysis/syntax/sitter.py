"""What the tree-sitter parsers share."""

import codecs
import importlib
import warnings
from functools import cache

from tree_sitter import Language, Node, Parser


@cache
def _language(module: str, function: str) -> Language:
    return Language(getattr(importlib.import_module(module), function)())


def parse(source: str, module: str, function: str = "language") -> Node:
    return Parser(_language(module, function)).parse(source.encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def last_line_of(node: Node) -> int:
    return node.end_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def unescape(text: str) -> str:
    """Resolves backslash escapes, leaving other text as it is."""

    try:
        with warnings.catch_warnings(action="ignore"):
            return codecs.decode(text.encode("latin-1", "backslashreplace"), "unicode_escape")
    except UnicodeDecodeError:
        return text


def first_error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node
