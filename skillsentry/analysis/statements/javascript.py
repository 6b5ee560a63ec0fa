"""The statements of JavaScript and TypeScript."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from skillsentry.analysis.syntax.sitter import first_error, text_of
from skillsentry.domain.statements import ParseError, Statement

SEQUENCES = {"program", "statement_block", "switch_case", "switch_default"}
LOOPS = {"for_statement", "for_in_statement", "while_statement", "do_statement"}
FUNCTIONS = {
    "function_declaration", "generator_function_declaration", "function_expression", "generator_function",
    "arrow_function", "method_definition",
}  # fmt: skip
CALLS = {"call_expression", "new_expression"}
SHORT_CIRCUITS = {"&&", "||", "??"}
_ONLY_TYPES = {
    "interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature",
    "type_annotation", "type_arguments", "type_parameters", "decorator", "enum_declaration",
}  # fmt: skip
_NOT_EXECUTED = _ONLY_TYPES | {"empty_statement", "function_declaration", "generator_function_declaration"}
_MOST_COMMAS = 4
_DIRECTIVE = rb"#(?:target|targetengine|script|strict)[ \t]"
_HEADER = re.compile(rb"(?:\s|\xef\xbb\xbf|//.*|/\*(?s:.*?)\*/|%b.*)*+" % _DIRECTIVE)
_GRAMMARS = (
    tree_sitter_javascript.language,
    tree_sitter_typescript.language_typescript,
    tree_sitter_typescript.language_tsx,
)


@cache
def _language(index: int) -> Language:
    return Language(_GRAMMARS[index]())


def parse(source: bytes, is_typescript: bool) -> tuple[Node, bool]:
    """The tree, and whether it took TypeScript's grammar: documents often label one language as the other."""
    roots = []
    for index in (1, 2, 0) if is_typescript else (0, 1, 2):
        roots.append(Parser(_language(index)).parse(source).root_node)
        if not roots[-1].has_error:
            return roots[-1], index > 0
    raise ParseError(f"invalid syntax (line {first_error(roots[0]).start_point.row + 1})")


def without_directives(source: bytes) -> bytes:
    """The lines at the head of Adobe's ExtendScript that only say where it runs become comments."""
    header = found[0] if (found := _HEADER.match(source)) else b""
    return (
        re.sub(rb"(?m)^([ \t]*|\xef\xbb\xbf)(?=%b)#." % _DIRECTIVE, rb"\1//", header) + source[len(header) :]
    )


def is_extendscript(code: str) -> bool:
    source = code.encode(errors="replace")
    return without_directives(source) != source


def with_commas(code: str) -> str:
    """With the commas that it lacks between its lines, if nothing else is wrong with it."""
    lines = code.split("\n")
    for _ in range(_MOST_COMMAS + 1):
        root = Parser(_language(0)).parse("\n".join(lines).encode(errors="replace")).root_node
        if not root.has_error:
            return "\n".join(lines)
        row = first_error(root).start_point.row
        lines[row] = "," + lines[row]
    return code


def statements(code: str, is_typescript: bool = False) -> list[Statement]:
    root, _ = parse(without_directives(code.encode(errors="replace")), is_typescript)
    return [
        Statement(
            node.start_point.row + 1,
            node.start_point.column,
            node.end_point.row + 1,
            node.type == "import_statement" or has_call(node),
            function,
        )
        for node, function, is_listed in survey(root)
        if is_listed
    ]


def survey(root: Node) -> Iterator[tuple[Node, str, bool]]:
    """Each node that is not a type, parents first, with the function around it and whether it is listed.

    Besides statements, the list has the expressions that can be skipped: an arrow's body, and a side of
    `?:`, `&&`, `||` or `??` that calls something.
    """
    waiting = [(root, "", False)]
    while waiting:
        node, function, _ = found = waiting.pop()
        yield found
        if not function and node.type in FUNCTIONS:
            function = _name(node)
        listed = {child.id for child in _listed_in(node)}
        waiting += [
            (child, function, child.id in listed)
            for child in reversed(node.named_children)
            if child.named_child_count or child.id in listed or child.is_extra
            if child.type not in _ONLY_TYPES
        ]


def bodies(node: Node) -> list[Node]:
    """What a branch or a loop governs, with or without braces. An `else if` goes on the same branch."""
    if node.type == "else_clause":
        return [part for part in node.named_children if part.type not in ("comment", "if_statement")]
    if node.type == "if_statement":
        return node.children_by_field_name("consequence")
    return node.children_by_field_name("body") if node.type in LOOPS or node.type == "with_statement" else []


def has_call(node: Node) -> bool:
    """Leaves out functions and blocks, whose statements answer for themselves."""
    waiting = [node]
    while waiting:
        part = waiting.pop()
        if part.type in CALLS:
            return True
        if part.type not in FUNCTIONS and part.type != "statement_block":
            waiting += part.named_children
    return False


def _listed_in(node: Node) -> list[Node]:
    if node.type in SEQUENCES:
        return list(filter(_is_executed, node.named_children))
    if node.type == "arrow_function":
        return [body for body in node.children_by_field_name("body") if body.type != "statement_block"]
    if node.type == "ternary_expression":
        sides = node.children_by_field_name("consequence") + node.children_by_field_name("alternative")
        return list(filter(has_call, sides))
    if node.type == "binary_expression" and text_of(node.child_by_field_name("operator")) in SHORT_CIRCUITS:
        return list(filter(has_call, node.children_by_field_name("right")))
    return list(filter(_is_executed, bodies(node)))


def _is_executed(node: Node) -> bool:
    if node.type == "export_statement":
        inner = node.child_by_field_name("declaration")
        return _is_executed(inner) if inner else node.child_by_field_name("value") is not None
    if node.type == "expression_statement":
        return node.children[0].type != "string"
    return node.type.endswith(("_statement", "_declaration")) and node.type not in _NOT_EXECUTED


def _name(function: Node) -> str:
    """As a module's user would name it; "" for a callback."""
    parent = function.parent
    if parent and parent.type == "class_body" and parent.parent:
        return ".".join(text_of(part.child_by_field_name("name")) for part in (parent.parent, function))
    named = parent if parent and parent.type == "variable_declarator" else function
    return "" if function.type == "method_definition" else text_of(named.child_by_field_name("name"))
