"""Perl's syntax tree."""

from tree_sitter import Node

from skillsentry.analysis.outlines.grammar import (
    Arm,
    Gate,
    Grammar,
    Jump,
    children,
    either,
    field,
    first,
    keyword,
    short_circuit,
)
from skillsentry.analysis.syntax.sitter import parts, text_of

_DEFINITIONS = frozenset({"subroutine_declaration_statement", "method_declaration_statement"})
_LOOPS = ("loop_statement", "for_statement", "cstyle_for_statement")
_LISTED = {"expression_statement", "conditional_statement", "try_statement", *_LOOPS}
_JUMPS = {"return_expression": Jump.FUNCTION, "loopex_expression": Jump.LOOP}


def _statements(node: Node) -> list[Node]:
    if node.type == "statement_label":  # the label must stay in front of its loop
        return []
    is_sequence = node.type in ("source_file", "block", "block_statement")
    return [part for part in node.named_children if part.type in (*_LISTED, "statement_label")] * is_sequence


def _arms(node: Node) -> list[Arm]:
    gate = Gate.FALSE if keyword(node) == "unless" else Gate.TRUE
    match node.type:
        case "conditional_statement" | "elsif":
            rest = tuple(children(node, "elsif", "else"))
            return [Arm(first(node, "condition"), field(node, "block"), gate), Arm(None, rest)]
        case "postfix_conditional_expression":
            return [Arm(first(node, "condition"), (parts(node)[0],), gate, is_operand=True)]
        case "postfix_for_expression" | "postfix_loop_expression":
            return [Arm(None, (parts(node)[0],), is_operand=True)]
        case "conditional_expression":
            return either(node, "condition", "consequent", "alternative", is_operand=True)
        case "binary_expression" | "lowprec_logical_expression":
            return short_circuit(node)
        case "assignment_expression" if text_of(node.child_by_field_name("operator")) in (
            "||=",
            "&&=",
            "//=",
        ):
            return [Arm(None, field(node, "right"), is_operand=True)]
    return []


def _loop(node: Node) -> Arm | None:
    if node.type in ("for_statement", "postfix_for_expression"):
        return Arm(first(node, "list"), (), Gate.ITEMS)
    test = first(node, "condition") if node.type == "loop_statement" else None
    if test is None or test.type == "readline_expression":  # which sets `$_` only where it stands alone
        return None
    return Arm(test, (), Gate.ROUND if keyword(node) == "while" else Gate.LAST_ROUND)


def _name(node: Node) -> str:
    match node.type:
        case "method_call_expression":
            return "." + text_of(first(node, "method"))
        case "use_statement":
            return "use:" + text_of(first(node, "module"))
        case "eval_expression":
            return "" if children(node, "block") else "eval"
        case "substitution_regexp":
            return "eval" * ("e" in text_of(first(node, "modifiers")))
        case "do_expression":
            return "" if children(node, "block") else "require"
        case "require_expression" | "command_string" | "command_heredoc_token" | "coderef_call_expression":
            return node.type
    return text_of(node.child_by_field_name("function")) if node.type.endswith("_call_expression") else ""


GRAMMAR = Grammar(
    "tree_sitter_perl",
    "language",
    _statements,
    _arms,
    _loop,
    _name,
    lambda node: _JUMPS.get(node.type),
    dict.fromkeys(_LOOPS, Jump.LOOP)
    | dict.fromkeys((*_DEFINITIONS, "anonymous_subroutine_expression"), Jump.FUNCTION),
    _DEFINITIONS,
    frozenset({"assignment_expression"}),
    r"""\$ENV\{\s*["']?(\w+)""",
)
