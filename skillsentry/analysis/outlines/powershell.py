"""PowerShell's syntax tree."""

import re

from tree_sitter import Node

from skillsentry.analysis.outlines.grammar import Arm, Gate, Grammar, Jump, children, first, keyword
from skillsentry.analysis.syntax.sitter import parts, text_of

_UNLISTED = {"function_statement", "class_statement", "enum_statement", "trap_statement", "empty_statement"}
_UNLISTED |= {"label"}
_LOOPS = ("while_statement", "do_statement", "for_statement", "foreach_statement", "switch_statement")
_JUMPS = {"return": Jump.FUNCTION, "break": Jump.LOOP, "continue": Jump.LOOP}
_FUNCTIONS = ("function_statement", "script_block_expression", "class_method_definition")
_LINE = re.compile(rb"(\s*(?:\$?[\w:]+\s*=\s*)?)(.+?)((?:\s+\{|\s*\|)?(?:\s+`)?\s*)")
_KEYWORD = re.compile(
    rb"(?i)(if|else|elseif|while|for|foreach|switch|function|param|return|exit|throw)\b(?!-)"
)
_STRING = re.compile(rb"""'[^']*'|"(?:`.|[^"`])*\"""")


def _statements(node: Node) -> list[Node]:
    """What stands in `$(…)` or `@(…)` belongs to the statement around it."""
    if node.type != "statement_list" or (node.parent and node.parent.type.endswith("_expression")):
        return []
    listed = (part for part in parts(node) if part.type not in _UNLISTED)
    return [part for part in listed if not text_of(part).lower().startswith("using ")]


def _block(node: Node) -> tuple[Node, ...]:
    return tuple(children(node, "statement_block"))


def _clauses(node: Node, kind: str) -> list[Node]:
    return [clause for group in children(node, kind + "s") for clause in children(group, kind)]


def _arms(node: Node) -> list[Arm]:
    match node.type:
        case "if_statement":
            clauses = (node, *_clauses(node, "elseif_clause"), *children(node, "else_clause"))
            return [Arm(first(clause, "condition"), _block(clause)) for clause in clauses]
        case "switch_body":
            labels = {clause: parts(clause)[0] for clause in _clauses(node, "switch_clause")}
            arms = [
                Arm(None if text_of(label).lower() == "default" else label, _block(clause), Gate.LABEL)
                for clause, label in labels.items()
            ]
            return sorted(arms, key=lambda arm: arm.test is None)
        case "try_statement":
            return [Arm(clause, _block(clause), Gate.HANDLER) for clause in _clauses(node, "catch_clause")]
        case "logical_expression" if keyword(node) in ("-and", "-or"):
            gate = Gate.TRUE if keyword(node) == "-and" else Gate.FALSE
            return [Arm(parts(node)[0], (parts(node)[1],), gate, is_operand=True)]
    return []


def _loop(node: Node) -> Arm | None:
    if node.type == "foreach_statement":
        return Arm(children(node, "pipeline")[0], (), Gate.ITEMS)
    if node.type == "pipeline_chain" and "{" in "".join(map(text_of, parts(node)[1:])):
        return Arm(parts(node)[0], (), Gate.ITEMS)  # it feeds a script block
    tests = children(node, "while_condition", "for_condition")
    is_until = any(child.type == "until" for child in node.children)
    return Arm(tests[0], (), Gate.LAST_ROUND if is_until else Gate.ROUND) if tests else None


def _name(node: Node) -> str:
    match node.type:
        case "command":
            name = text_of(first(node, "command_name")).lower().removesuffix(".exe")
            runs_a_file = re.search(r"(?i)\s-f(ile)?\s|^\S+\s+[^-\s]\S*\.ps1\b", text_of(node))
            return "invoke-expression" if name in ("pwsh", "powershell") and not runs_a_file else name or "&"
        case "invokation_expression":
            return "." + "".join(map(text_of, children(node, "member_name"))).lower()
        case "type_literal":
            return re.sub(r"^\[system\.", "[", text_of(node).lower())
        case "flow_control_statement":
            return keyword(node) * (keyword(node) not in _JUMPS)
    return ""


def _respelt(source: bytes) -> bytes:
    """The parser ends `$a = if …` with its line, unless a backtick joins the next clause to it."""
    return re.sub(rb"(?i)(?<=\})(\r\n|\n[ \t])(?=[ \t]*(else|elseif|catch|finally)\b)", b"`\n", source)


def _disguise(line: bytes) -> bytes:
    """Keeps what the lines around it depend on. One that leaves a bracket or a string open stays."""
    found = _LINE.fullmatch(line)
    if not found or _KEYWORD.match(found[2]):
        return line
    bare = _STRING.sub(b"", found[2])
    is_closed = all(bare.count(a) == bare.count(b) for a, b in (b"()", b"[]", b"{}"))
    if not is_closed or re.search(rb"""['"#;]""", bare):
        return line
    return found[1] + b"x" * len(found[2]) + found[3]


def _has_parts(line: str) -> bool:
    return bool(re.search(r"(?i)\{\s*[^\s}]|&&|\|\||(\?|-and|-or).*\(", line))


GRAMMAR = Grammar(
    "tree_sitter_powershell",
    "language",
    _statements,
    _arms,
    _loop,
    _name,
    lambda node: _JUMPS.get(keyword(node)) if node.type == "flow_control_statement" else None,
    dict.fromkeys(_LOOPS, Jump.LOOP) | dict.fromkeys(_FUNCTIONS, Jump.FUNCTION),
    frozenset({"function_statement"}),
    frozenset({"assignment_expression"}),
    r"(?i)\$\{?env:(\w+)",
    _respelt,
    _disguise,
    _has_parts,
)
