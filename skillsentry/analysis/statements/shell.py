"""The statements of a shell script: each pipeline, so both sides of `&&` and `||`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from skillsentry.analysis.syntax.sitter import first_error, parse, text_of
from skillsentry.domain.statements import ParseError, Statement

SUBSTITUTIONS = {"command_substitution", "process_substitution"}
SEQUENCES = {
    "program", "compound_statement", "subshell", "do_group", "if_statement", "elif_clause", "else_clause",
    "while_statement", "case_item", *SUBSTITUTIONS,
}  # fmt: skip
_JOINTS = {"list", "pipeline", "redirected_statement", "negated_command", "heredoc_redirect"}
_COMMANDS = {
    "command", "declaration_command", "unset_command", "test_command", "variable_assignment",
    "variable_assignments", "compound_statement", "subshell", "if_statement", "case_statement",
    "for_statement", "c_style_for_statement", "while_statement", "function_definition", *_JOINTS,
}  # fmt: skip
_HEREDOC_TEXT = {"heredoc_body", "heredoc_end"}
_CLOSING_WORDS = {"}", "then", "elif", "else", "fi", "do", "done", "esac"}
# The grammar fails on some valid expansions. Those that hold no command are masked, byte for byte.
_MISREAD = (re.compile(r"\$\{\w+:\$\w[^{}(`\n]*\}"), re.compile(r"\$\{[#!]?\w+[^\w{}(`\n][^{}(`\n]+\}"))
_PLAIN = re.compile(
    r"""((echo|printf|exit|return|break|continue|shift|true|false|:|local|export)( |$)"""
    r"""|\w+\+?=(?=("[^"]*"|\S*)$))"""
    r"""([^<>|"']|"[^"]*"|'[^']*'|>&2)*"""
)


@dataclass
class Pipeline:
    """One link of an and-or list. The grammar nests them wrongly round redirections."""

    operator: Node | None  # the `&&` or `||` in front
    parts: list[Node]  # its commands and redirections; a here-document's text comes after its end
    end: int = 0

    @property
    def first(self) -> Node:
        return self.parts[0]

    @property
    def could_act(self) -> bool:
        text = " ".join(map(text_of, self.parts))
        return not _PLAIN.fullmatch(text) or bool(re.search(r"\$\([^(]|`", text))


def parse_script(code: str) -> Node:
    root = parse(code, "tree_sitter_bash")
    if root.has_error:  # the grammar has no `<>`
        root = parse(code := re.sub(r"(?<=\d)<>", ">>", code), "tree_sitter_bash")
    for pattern in _MISREAD:
        if root.has_error:
            code = pattern.sub(lambda found: "${a#".ljust(len(found[0].encode()) - 1, "a") + "}", code)
            root = parse(code, "tree_sitter_bash")
    if root.has_error:
        raise ParseError(f"invalid syntax (line {first_error(root).start_point.row + 1})")
    return root


def statements(code: str) -> list[Statement]:
    found = []
    waiting = [(parse_script(code), "")]
    while waiting:
        node, function = waiting.pop()
        if not function and node.type == "function_definition":
            function = text_of(node.child_by_field_name("name"))
        for pipeline in (pipeline for command in commands_in(node) for pipeline in pipelines(command)):
            row, column = pipeline.first.start_point
            if text_of(pipeline.first) in _CLOSING_WORDS:
                raise ParseError(f"invalid syntax (line {row + 1})")
            if pipeline.first.type != "function_definition":
                last = max(part.end_point.row for part in pipeline.parts)
                found.append(Statement(row + 1, column, last + 1, pipeline.could_act, function))
        waiting += [(child, function) for child in node.named_children if child.child_count]
    return found


def commands_in(node: Node) -> list[Node]:
    if node.type not in SEQUENCES or is_arithmetic(node):
        return []
    if node.type in SUBSTITUTIONS and re.match(r"(\$\(|`)\s*<[^<(]", text_of(node)):
        return []  # `$(<file)` reads a file only as long as nothing else is in it
    return [child for child in node.named_children if child.type in _COMMANDS]


def is_arithmetic(node: Node) -> bool:
    return node.type == "compound_statement" and node.children[0].type == "(("


def pipelines(command: Node) -> list[Pipeline]:
    found = [Pipeline(None, [])]
    for part in _parts(command):
        if part.type in ("&&", "||"):
            found.append(Pipeline(part, []))
        elif part.type != "comment":
            found[-1].parts.append(part)
            if part.type not in _HEREDOC_TEXT:
                found[-1].end = part.end_byte
    return found


def _parts(command: Node) -> Iterator[Node]:
    waiting = [command]
    while waiting:
        node = waiting.pop()
        if node.type in _JOINTS:
            waiting += reversed(node.children)
        else:
            yield node
