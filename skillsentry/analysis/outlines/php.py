"""PHP's syntax tree."""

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
from skillsentry.analysis.syntax.sitter import parts, text_of

INCLUDES = {"include_expression", "include_once_expression", "require_expression", "require_once_expression"}
_DEFINITIONS = frozenset({"function_definition", "method_declaration"})
_UNLISTED = {"compound_statement", "declare_statement", "empty_statement", "named_label_statement"}
_UNLISTED |= {"case_statement", "default_statement"}
_LOOPS = ("while_statement", "do_statement", "for_statement", "foreach_statement", "switch_statement")
_JUMPS = {"return_statement": Jump.FUNCTION, "break_statement": Jump.LOOP, "continue_statement": Jump.LOOP}
_KEYWORDS = {"exit_statement": "exit", "throw_expression": "throw", "echo_statement": "echo"}
_KEYWORDS |= {"print_intrinsic": "print", "shell_command_expression": "`"} | dict.fromkeys(
    INCLUDES, "require"
)


def _statements(node: Node) -> list[Node]:
    listed = [part for part in node.named_children if part.type.endswith("_statement")]
    return [part for part in listed if part.type not in _UNLISTED]


def _tested(node: Node) -> Node:
    return parts(first(node, "condition"))[0]


def _arms(node: Node) -> list[Arm]:
    match node.type:
        case "if_statement":
            return [
                Arm(None if clause.type == "else_clause" else _tested(clause), field(clause, "body"))
                for clause in (node, *field(node, "alternative"))
            ]
        case "switch_statement":
            block = field(node, "body")[0]
            cases = children(block, "case_statement")
            arms = [Arm(first(case, "value"), tuple(parts(case)[1:]), Gate.LABEL) for case in cases]
            return [*arms, Arm(None, tuple(children(block, "default_statement")))]
        case "match_block":
            return [
                Arm(next(iter(parts(first(case, "conditional_expressions"))), None), body, Gate.LABEL, True)
                for case in parts(node)
                if (body := field(case, "return_expression"))
            ]
        case "try_statement":
            return [Arm(each, field(each, "body"), Gate.HANDLER) for each in children(node, "catch_clause")]
        case "conditional_expression":
            return either(node, "condition", "body", "alternative", is_operand=True)
        case "binary_expression" if text_of(node.child_by_field_name("operator")) != "??":
            return short_circuit(node)
        case "binary_expression":  # its left side may be undefined, so it cannot be handed to a function
            return [Arm(None, field(node, "right"), is_operand=True)]
        case "augmented_assignment_expression" if text_of(node.child_by_field_name("operator")) == "??=":
            return [Arm(None, field(node, "right"), is_operand=True)]
        case "arrow_function":
            return [Arm(None, field(node, "body"), is_operand=True)]
    return []


def _loop(node: Node) -> Arm | None:
    if node.type == "foreach_statement":
        return None if "&" in text_of(parts(node)[1]) else Arm(parts(node)[0], (), Gate.ITEMS)
    if node.type in ("while_statement", "do_statement"):
        return Arm(_tested(node), (), Gate.ROUND)
    test = first(node, "condition") if node.type == "for_statement" else None
    return Arm(test, (), Gate.ROUND) if test and test.type != "sequence_expression" else None


def _name(node: Node) -> str:
    if node.type == "function_call_expression":
        return text_of(first(node, "function")).lstrip("\\").lower()
    if node.type.endswith("_call_expression"):
        return "." + text_of(first(node, "name")).lower()
    if node.type == "object_creation_expression":
        return text_of(parts(node)[0]).lstrip("\\").lower()
    return _KEYWORDS.get(node.type, "")


GRAMMAR = Grammar(
    "tree_sitter_php",
    "language_php",
    _statements,
    _arms,
    _loop,
    _name,
    lambda node: _JUMPS.get(node.type),
    dict.fromkeys(_LOOPS, Jump.LOOP) | dict.fromkeys((*_DEFINITIONS, "anonymous_function"), Jump.FUNCTION),
    _DEFINITIONS,
    frozenset({"assignment_expression", "augmented_assignment_expression"}),
    r"""(?:\bgetenv\(|\$_(?:ENV|SERVER)\[)\s*["'](\w+)""",
)
