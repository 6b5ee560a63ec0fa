"""Follows ConfigParser, so that a decoy can be given the sections and keys that the code takes from it."""

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.values import Handle, Items, Term, Value


def part(parser: Handle, *keys: Value) -> Value:
    content: Value = Term("ini", parser.held[-1]) if parser.held else Term("other")
    for key in keys:
        content = Term("field", content, key)
    return content


def method(use: Use, parser: Handle) -> Value:
    given = use.arg(0, "filenames")
    if use.name in ("read", "read_file", "read_string"):
        paths = given.values if isinstance(given, Items) else [given]
        contents = [use.machine.read(path, use.place) for path in paths] if use.name == "read" else [given]
        contents = [*parser.held[-1:], *contents]
        parser.held.append(contents[0] if len(contents) == 1 else Term("either", *contents))
        return parser.held[-1]
    if use.name in ("get", "has_option"):
        return part(parser, *use.args[:2])
    if use.name == "sections":
        return Term("part", part(parser))
    if use.name == "has_section":
        return Term("contains", part(parser), given)
    return Term("other", parser, *use.given)
