"""Turns TypeScript into JavaScript with esbuild, and puts each token back on its line."""

import base64
import json
import string
import subprocess
from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from skillsentry.domain.statements import ParseError
from skillsentry.sandbox.hooks.edits import text_of, walk
from skillsentry.sandbox.runtime import esbuild

_LANGUAGE = Language(tree_sitter_javascript.language())
# Given on standard input and not bundled, a text makes esbuild open no file.
_OPTIONS = (
    "--minify-whitespace",
    "--legal-comments=none",
    "--sourcemap=inline",
    "--sources-content=false",
    "--log-level=error",
    "--supported:using=false",
    '--tsconfig-raw={"compilerOptions":{"experimentalDecorators":true}}',
)
_SECONDS = 60
_MAP = b"//# sourceMappingURL=data:application/json;base64,"
_DIGITS = {c: n for n, c in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")}
# A line that ended after or before these would change the meaning.
_NO_BREAK_AFTER = {"return", "throw", "yield", "break", "continue", "async"}
_NO_BREAK_BEFORE = {"=>", "++", "--"}
_WHOLE = {"string", "regex"}
_IN_TEMPLATE = {"string_fragment", "escape_sequence", "${", "`"}


def to_javascript(source: bytes) -> bytes:
    """Raises ParseError."""
    for loader in ("ts", "tsx"):
        command = [str(esbuild.executable()), f"--loader={loader}", *_OPTIONS]
        try:
            done = subprocess.run(command, input=source, capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired as error:
            raise ParseError("it takes too long to translate") from error
        if not done.returncode:
            code, _, source_map = done.stdout.rpartition(_MAP)
            return _on_their_lines(code, dict(_lines(json.loads(base64.b64decode(source_map))["mappings"])))
    raise ParseError(done.stderr.decode(errors="replace").strip().partition("\n")[0])


def _lines(mappings: str) -> Iterator[tuple[tuple[int, int], int]]:
    """For a row and a column of the output, the row of the source."""
    source_row = 0
    for row, segments in enumerate(mappings.split(";")):
        column = 0
        for segment in filter(None, segments.split(",")):
            steps = list(_numbers(segment))
            column += steps[0]
            if steps[1:]:
                source_row += steps[2]
                yield (row, column), source_row


def _numbers(segment: str) -> Iterator[int]:
    value = shift = 0
    for digit in map(_DIGITS.__getitem__, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if digit < 32:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0


def _on_their_lines(code: bytes, rows: dict[tuple[int, int], int]) -> bytes:
    pieces, position, row, previous, surplus = [], 0, 0, "", 0
    for token in _tokens(code):
        text = text_of(token)
        surplus *= b"\n" not in code[position : token.start_byte]
        wanted = rows.get((token.start_point.row, token.start_point.column - surplus), 0)
        # The map counts columns in UTF-16, and a pattern keeps its characters unescaped.
        tail = text.rpartition(b"\n")[2]
        surplus = surplus * (tail == text) + len(tail) - len(tail.decode().encode("utf-16-le")) // 2
        between = code[position : token.start_byte]
        if _is_plain_template_text(token):  # esbuild writes an escaped line end as a real one
            text = text.replace(b"\n", rb"\n")
        elif previous not in _NO_BREAK_AFTER and token.type not in _NO_BREAK_BEFORE | _IN_TEMPLATE:
            between += b"\n" * (wanted - row - between.count(b"\n"))
        pieces += [between, text]
        row += (between + text).count(b"\n")
        position, previous = token.end_byte, token.type
    return b"".join(pieces) + b"\n"


def _tokens(code: bytes) -> Iterator[Node]:
    whole: set[int] = set()
    for node in walk(Parser(_LANGUAGE).parse(code).root_node, whole):
        if node.type in _WHOLE or not node.child_count:
            whole.add(node.id)
            yield node


def _is_plain_template_text(token: Node) -> bool:
    """A tag can tell how its text was written."""
    template = token.parent if token.type == "string_fragment" else None
    return bool(template and template.parent and template.parent.type != "call_expression")
