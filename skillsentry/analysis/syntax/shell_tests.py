"""Lowers the shell's two little languages: `[ … ]` and `(( … ))`."""

import ast
import re
from collections.abc import Mapping, Sequence

from skillsentry.analysis.syntax import tree as t
from skillsentry.analysis.syntax.python import expression

_COMPARISONS = {
    "=": "like", "==": "like", "-eq": "eq", "-lt": "lt", "<": "lt", "\\<": "lt", "-le": "le", "-gt": "gt",
    ">": "gt", "\\>": "gt", "-ge": "ge", "=~": "matches",
}  # fmt: skip
_NEGATED = {"!=": "like", "-ne": "eq"}
_FILE_TESTS = {"-e", "-f", "-r", "-s", "-w", "-x", "-L", "-S", "-h"}

Token = tuple[str, t.Node]


def lower_test(tokens: Sequence[Token], line: int) -> t.Node:
    for connectives in (("||", "-o"), ("&&", "-a")):
        depth = 0
        for i, (text, _) in enumerate(tokens):
            depth += (text in ("(", "\\(")) - (text in (")", "\\)"))
            if depth == 0 and i and text in connectives:
                left, right = lower_test(tokens[:i], line), lower_test(tokens[i + 1 :], line)
                return t.Logic("&&" in connectives, left, right, line)
    match tokens:
        case [("!", _), *rest]:
            return t.Op("not", (lower_test(rest, line),))
        case [("(" | "\\(", _), *inner, _]:
            return lower_test(inner, line)
        case [(_, value)] | [("-n", _), (_, value)]:
            return value
        case [("-z", _), (_, value)]:
            return t.Op("not", (value,))
        case [("-v", _), (name, _)]:
            return t.Name(name, line)
        case [("-d", _), (_, path)]:
            return t.builtin("is-folder", path, line=line)
        case [(flag, _), (_, path)] if flag in _FILE_TESTS:
            return t.builtin("exists", path, line=line)
        case [(_, left), (operator, _), (_, right)] if operator in _COMPARISONS:
            return t.Op(_COMPARISONS[operator], (left, right))
        case [(_, left), (operator, _), (_, right)] if operator in _NEGATED:
            return t.Op("not", (t.Op(_NEGATED[operator], (left, right)),))
    return t.Op("other", tuple(value for _, value in tokens))


def lower_arithmetic(text: str, inner: Mapping[str, t.Node], line: int) -> t.Node:
    """Shell arithmetic is close enough to Python's to borrow its parser."""
    text = re.sub(r"\b10#|\b0+(?=\d)", "", text.strip())
    text = re.sub(r"\+\+(\w+)|(\w+)\+\+", lambda m: "({0} := {0} + 1)".format(m[1] or m[2]), text)
    text = re.sub(r"^(\w+)\s*([-+])=(.*)", r"(\1 := \1 \2 (\3))", text)
    text = re.sub(r"!(?!=)", " not ", text.replace("&&", " and ").replace("||", " or "))
    try:
        parsed = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        return t.Op("other", tuple(inner.values()))
    ast.increment_lineno(parsed, line - 1)
    names = {node.id for node in ast.walk(parsed) if isinstance(node, ast.Name)} - inner.keys()
    values = {**{name: t.Name(name, line) for name in sorted(names)}, **inner}
    numbers = (t.Assign(t.Name(name), t.builtin("number", value)) for name, value in values.items())
    return t.Block((*numbers, expression(parsed)))
