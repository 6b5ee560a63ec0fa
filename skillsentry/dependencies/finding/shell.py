"""The command lines that stand in shell code, as far as they are written out."""

import re
import shlex
from collections.abc import Iterator

from tree_sitter import Node

from skillsentry.analysis.syntax.sitter import line_of, parse, text_of

BLANK = re.compile(
    r"(?<![<\d\w])<[A-Za-z][^<>\n]{0,60}(?<! )>|(?<!\$)\{\{? ?[A-Za-z][\w-]* ?\}?\}"
    r"|(?<= )\[[A-Za-z<][^\]\n]*\]"
)


def command_lines(code: str) -> Iterator[tuple[int, list[str]]]:
    """Each with its line. A word that is computed keeps its `$`, and so names no package."""
    pending = [parse(BLANK.sub("$BLANK", code), "tree_sitter_bash")]
    while pending:
        node = pending.pop()
        pending += reversed(node.named_children)
        if node.type == "command":
            yield line_of(node), [_word(part) for part in node.named_children if "redirect" not in part.type]
        elif node.type == "declaration_command":
            yield line_of(node), [_word(part) for part in node.named_children]


def _word(node: Node) -> str:
    try:
        return " ".join(shlex.split(text_of(node)))
    except ValueError:
        return "$BLANK"
