"""What grep, sed, awk and jq pick out of their input."""

import json
import re

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import apply
from skillsentry.analysis.evaluation.values import MISSING, Term, Value, spelling
from skillsentry.analysis.libraries.commands import CommandBehaviour, flags, operands, say, value_of
from skillsentry.analysis.libraries.file_commands import content_of

_JQ_PATH = re.compile(r'(?:\.[\w-]+|\.?\[(?:\d*|"[^"]*")\]|\?)+|\.')
_JQ_STEP = re.compile(r'\.([\w-]+)|\["([^"]*)"\]|\[(\d*)\]')
_JQ_CALL = re.compile(r"(\w*)\((.*)\)", re.DOTALL)
_JQ_TESTS = {"test": "matches", "contains": "contains", "startswith": "starts", "endswith": "ends"}
_JQ_COMPARISONS = {"==": "eq", "!=": "eq", ">=": "ge", "<=": "le", ">": "gt", "<": "lt"}
_JQ_SAME = ("tostring", "tonumber", "ascii_downcase", "ascii_upcase")
_LONGEST_QUERY = 500


def _python_pattern(text: str, is_extended: bool) -> str:
    """In a basic pattern, the backslash is what makes these characters special."""
    if is_extended:
        return text
    return re.sub(r"\\?[|()+?{}]", lambda found: found[0][1:] or "\\" + found[0], text)


def _search(use: Use) -> Value:
    pattern, *files = operands(use) or [""]
    content, letters, text = content_of(use, files), flags(use), spelling(pattern)
    is_extended = bool(set(letters) & set("EP")) or use.name == "egrep"
    text = re.escape(text) if "F" in letters else _python_pattern(text, is_extended)
    matched = Term("other", content) if "v" in letters else Term("matches", content, text)
    if "q" not in letters:
        say(use, Term("len", matched) if "c" in letters else matched)
    return matched


def _script(use: Use) -> Value:
    settings = [word for before, word in zip(use.args, use.args[1:], strict=False) if before in ("-F", "-v")]
    words = [word for word in operands(use) if use.name != "awk" or word not in settings]
    program, *files = words or [""]
    text = spelling(program)
    if use.name == "jq" and {"-n", "--arg", "--rawfile"} & set(map(spelling, use.args)):
        paths = [file for file in files if "/" in spelling(file)]
        return say(use, Term("other", *use.args, content_of(use, paths)))
    content = content_of(use, files)
    if use.name == "sed" and any(re.match(r"-[A-Za-z]*i|--in-place", spelling(word)) for word in use.args):
        for file in files:
            use.machine.write(file, Term("other", program), use.place)
        return True
    picked = _picked(use, content, text) if len(text) <= _LONGEST_QUERY else MISSING
    picked = Term("filtered", content, text) if picked is MISSING else picked
    say(use, picked)
    return picked


def _picked(use: Use, content: Value, program: str) -> Value:
    if use.name in ("jq", "yq"):
        return _query(use, content, program)
    pattern = _awk_pattern(use, program) if use.name == "awk" else _sed_pattern(use, program)
    return Term("matches", content, pattern) if pattern else MISSING


def _sed_pattern(use: Use, program: str) -> str:
    found = re.match(r"s(\W)((?:\\.|[^\\])+?)\1|(/)((?:\\.|[^\\/])+)/", program)
    is_extended = bool(set(flags(use)) & set("Er"))
    return _python_pattern(found[2] or found[4], is_extended) if found and "n" in flags(use) else ""


def _awk_pattern(use: Use, program: str) -> str:
    """The start of the lines that the program selects, up to the field that it prints."""
    attached = (word[2:] for word in use.args if isinstance(word, str) and word.startswith("-F"))
    separator = (next(attached, "") or spelling(value_of(use, "-F") or " ")).strip("[* ")[:1] or " "
    found = re.match(r'\s*(?:\$1\s*==\s*"([^"]*)"|(?:\$\d\s*~\s*)?/([^/]+)/)', program)
    if not found:
        return ""
    pattern = re.escape(found[1]) if found[2] is None else found[2].removesuffix("$")
    return pattern if separator in pattern else pattern + re.escape(separator)


def _query(use: Use, content: Value, query: str) -> Value:
    """A jq expression. MISSING if any part of it is not understood."""
    query = query.strip()
    for operator in ("|", "//", " or ", " and ", *_JQ_COMPARISONS):
        if sides := _split(query, operator):
            left = _query(use, content, sides[0])
            if left is MISSING or operator == "//":
                return left
            right = _query(use, left if operator == "|" else content, sides[1])
            if right is MISSING or operator == "|":
                return right
            result = apply(_JQ_COMPARISONS.get(operator, operator.strip()), [left, right])
            return apply("not", [result]) if operator == "!=" else result
    if _JQ_PATH.fullmatch(query):
        for name, quoted, index in _JQ_STEP.findall(query):
            key = int(index) if index else name or quoted
            content = Term("element", content) if key == "" else Term("field", content, key)
        return content
    if call := _JQ_CALL.fullmatch(query):
        return _function(use, content, call[1], call[2])
    if query in ("length", "not", *_JQ_SAME):
        return content if query in _JQ_SAME else Term("len" if query == "length" else "not", content)
    try:
        literal = json.loads(query)
    except ValueError:
        return MISSING
    return MISSING if isinstance(literal, list | dict) else literal


def _function(use: Use, content: Value, name: str, inside: str) -> Value:
    given = _query(use, Term("element", content) if name in ("any", "map") else content, inside)
    if given is MISSING or name in ("", "any", "map"):
        return given
    if name == "select":
        return use.machine.either(given, content, None, use.place)
    if name == "has":
        return Term("field", content, given)
    return Term(_JQ_TESTS[name], content, given) if name in _JQ_TESTS else MISSING


def _split(query: str, operator: str) -> tuple[str, str] | None:
    """At the operator's first place outside brackets and quotes."""
    depth, is_quoted = 0, False
    for at, letter in enumerate(query):
        is_quoted ^= letter == '"'
        depth += 0 if is_quoted else (letter in "([{") - (letter in ")]}")
        if not depth and not is_quoted and query.startswith(operator, at):
            return query[:at], query[at + len(operator) :]
    return None


BEHAVIOURS: dict[str, CommandBehaviour] = {"search": _search, "script": _script}
