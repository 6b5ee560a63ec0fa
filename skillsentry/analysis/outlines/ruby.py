"""Ruby's syntax tree."""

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
    short_circuit,
)
from skillsentry.analysis.syntax.sitter import text_of

_DEFINITIONS = frozenset({"method", "singleton_method"})
_SEQUENCES = {"program", "body_statement", "block_body", "then", "else", "do", "begin", "ensure"}
_SEQUENCES |= {"begin_block", "end_block"}
_UNLISTED = {"rescue", "else", "ensure", "heredoc_body", "comment", "uninterpreted", "empty_statement"}
_UNLISTED |= {"begin_block", *_DEFINITIONS}
_LOOPS = ("while", "until", "while_modifier", "until_modifier", "for", "block", "do_block")


def _statements(node: Node) -> list[Node]:
    if node.type in _DEFINITIONS:  # `def name = value`
        return [body for body in field(node, "body") if body.type != "body_statement"]
    if node.type in ("if_modifier", "unless_modifier", "while_modifier", "until_modifier"):
        return list(field(node, "body"))
    return [part for part in node.named_children if part.type not in _UNLISTED] * (node.type in _SEQUENCES)


def _arms(node: Node) -> list[Arm]:
    match node.type:
        case "if" | "elsif" | "conditional":
            return either(node, "condition", "consequence", "alternative", node.type == "conditional")
        case "unless":
            return either(node, "condition", "alternative", "consequence")
        case "if_modifier" | "unless_modifier":
            gate = Gate.TRUE if node.type == "if_modifier" else Gate.FALSE
            return [Arm(first(node, "condition"), field(node, "body"), gate)]
        case "case":
            gate = Gate.LABEL if first(node, "value") else Gate.TRUE
            arms = [Arm(first(when, "pattern"), field(when, "body"), gate) for when in children(node, "when")]
            return [*arms, Arm(None, tuple(children(node, "else")))]
        case "case_match":  # a pattern cannot be overruled, so these only count when they are taken
            return []
        case "binary":
            return short_circuit(node)
        case "operator_assignment" if text_of(node.child_by_field_name("operator")) in ("||=", "&&="):
            return [Arm(None, field(node, "right"), is_operand=True)]
        case "rescue_modifier":
            return [Arm(None, field(node, "handler"), is_operand=True)]
    return [Arm(clause, field(clause, "body"), Gate.HANDLER) for clause in children(node, "rescue")]


def _loop(node: Node) -> Arm | None:
    if node.type in ("while", "until", "while_modifier", "until_modifier"):
        return Arm(first(node, "condition"), (), Gate.ROUND if "while" in node.type else Gate.LAST_ROUND)
    if node.type == "for":
        return Arm(field(node, "value")[0].named_children[0], (), Gate.ITEMS)
    if node.type == "call" and first(node, "block") and (receiver := first(node, "receiver")):
        return Arm(receiver, (), Gate.ITEMS)
    return None


def _name(node: Node) -> str:
    if node.type == "call":
        name = text_of(first(node, "method")) or "call"
        if name == "require":
            return "require:" + text_of(first(node, "arguments")).strip("()'\"")
        return f".{name}" if first(node, "receiver") else name
    if node.type == "block_argument":
        return "." + text_of(node).lstrip("&:")
    if node.type == "identifier" and text_of(node) in ("exit", "abort", "raise", "sleep", "fork"):
        return text_of(node) * bool(node.parent and node.parent.type != "call")
    return text_of(node) if node.type == "constant" else "`" * (node.type == "subshell")


GRAMMAR = Grammar(
    "tree_sitter_ruby",
    "language",
    _statements,
    _arms,
    _loop,
    _name,
    lambda node: {"return": Jump.FUNCTION, "next": Jump.LOOP, "break": Jump.LOOP}.get(node.type),
    dict.fromkeys(_LOOPS, Jump.LOOP) | dict.fromkeys((*_DEFINITIONS, "lambda"), Jump.FUNCTION),
    _DEFINITIONS,
    frozenset({"assignment", "operator_assignment"}),
    r"""\bENV(?:\[|\.fetch[( ])\s*["'](\w+)""",
)
