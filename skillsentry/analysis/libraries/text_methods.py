"""Methods of strings and regular expressions."""

import re

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import apply, fill, fold
from skillsentry.analysis.evaluation.values import (
    LONGEST_CONSTANT,
    MISSING,
    Handle,
    Items,
    Term,
    Value,
    as_text,
    is_constant,
    spelling,
)

_PYTHON_NAMES = {
    "trim": "strip",
    "trimEnd": "rstrip",
    "trimStart": "lstrip",
    "toLowerCase": "lower",
    "toUpperCase": "upper",
    "startsWith": "startswith",
    "endsWith": "endswith",
    "replaceAll": "replace",
}
# A condition on the result of these is met by giving the value itself that form.
_TRANSPARENT = {
    "strip",
    "rstrip",
    "lstrip",
    "lower",
    "upper",
    "casefold",
    "replace",
    "removeprefix",
    "removesuffix",
    "encode",
    "decode",
    "toString",
    "json",
    "text",
    "read",
    "arrayBuffer",
    "setEncoding",
    "expanduser",
    "resolve",
    "absolute",
    "as_posix",
    "normalize",
}
_SPLITTING = {
    "split",
    "rsplit",
    "splitlines",
    "partition",
    "rpartition",
    "readlines",
    "readline",
    "iter_lines",
    "iter_content",
}
_FOLDABLE = {
    "strip",
    "rstrip",
    "lstrip",
    "lower",
    "upper",
    "removeprefix",
    "removesuffix",
    "startswith",
    "endswith",
    *_SPLITTING,
}
_BRACE_FIELD = re.compile(r"\{[^{}]*\}")


def text_method(use: Use, owner: Value) -> Value:
    name, first = _PYTHON_NAMES.get(use.name, use.name), use.arg(0)
    if name in ("test", "search", "match", "fullmatch", "exec", "findall", "finditer", "matchAll"):
        pattern, text = (owner, first) if isinstance(owner, Handle) else (first, owner)
        return matches(pattern, text) if isinstance(pattern, Handle) and pattern.kind == "regex" else MISSING
    if name in ("group", "groups") and isinstance(owner, Term) and owner.op == "matches":
        return owner
    if isinstance(owner, str | bytes) and (folded := _fold(use, as_text(owner), name)) is not MISSING:
        return folded
    if name in ("startswith", "endswith"):
        options = first.values if isinstance(first, Items) else [first]
        return apply(
            "or", [Term("starts" if name == "startswith" else "ends", owner, part) for part in options]
        )
    if name == "format" and isinstance(owner, str):
        named = _BRACE_FIELD.findall(owner)
        positional = iter(use.args)
        return fill(owner, _BRACE_FIELD, [use.keywords.get(f[1:-1]) or next(positional, "") for f in named])
    if name == "toString" and first in ("base64", "hex", "base64url"):
        return Term("other", owner)
    if name == "replace" and not is_constant(use.arg(1)):
        return Term("other", owner, use.arg(1)) if use.arg(1) != "~" else owner
    if name in _SPLITTING:
        return Term("part", owner, first or "\n") if name != "readline" else owner
    return owner if name in _TRANSPARENT and not isinstance(owner, Items) else MISSING


def _fold(use: Use, text: str, name: str) -> Value:
    first, second = use.arg(0), use.arg(1)
    if name == "split" and first == "":
        return Items(list(text))
    if name == "replace" and isinstance(first, str) and isinstance(second, str):
        return text.replace(first, second) if len(text) * len(second) < LONGEST_CONSTANT * 10 else MISSING
    if name in _FOLDABLE:
        return fold(
            lambda args: getattr(text, name)(*(tuple(a) if isinstance(a, list) else a for a in args)),
            Items(use.args),
        )
    return MISSING


def matches(pattern: Value, text: Value) -> Value:
    """Never folded: a skill's pattern is not run on the host."""
    return Term("matches", text, spelling(pattern))
