"""markdown-it's block pass, set up for speed. Its inline pass is slow, and never runs."""

from collections.abc import Callable, Mapping

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, fence, heading, hr, list_block
from markdown_it.token import Token

DEEPEST = 100

_Rule = Callable[[StateBlock, int, int, bool], bool]
_ENDING_LISTS: dict[str, _Rule] = {
    **dict.fromkeys("`~", fence),
    **dict.fromkeys("*-_", hr),
    ">": blockquote,
}
_OTHERS: dict[str, _Rule] = {**dict.fromkeys("*-+0123456789", list_block), "#": heading}


def _by_first_character(rules: Mapping[str, _Rule]) -> _Rule:
    """The library tries every rule on every line, though each needs a certain first character."""

    def rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        candidate = rules.get(state.src[start : start + 1])
        return candidate is not None and candidate(state, line, end, silent)

    return rule


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST})
    # An agent reads the source, so what HTML blocks and link definitions would swallow must stay.
    parser.disable(["html_block", "reference", "lheading", "blockquote", "hr", "heading"])
    ruler = parser.block.ruler
    ruler.at("fence", _by_first_character(_ENDING_LISTS), {"alt": ["paragraph", "blockquote", "list"]})
    ruler.at("list", _by_first_character(_OTHERS), {"alt": ["paragraph", "blockquote"]})
    return parser


_PARSER = _parser()


def block_tokens(text: str) -> list[Token]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    state = _state(text)
    _PARSER.block.tokenize(state, 0, state.lineMax)
    return state.tokens


def _state(text: str) -> StateBlock:
    """What `StateBlock(text, …)` gives, found a line at a time and not a character at a time."""
    state = StateBlock("", _PARSER, {}, [])
    lines = text.split("\n")
    if not lines[-1].strip(" \t"):
        lines.pop()
    starts, ends, indents, columns, position = [], [], [], [], 0
    for line in lines:
        indent = len(line) - len(line.lstrip(" \t"))
        starts.append(position)
        ends.append(position + len(line))
        indents.append(indent)
        columns.append(len(line[:indent].expandtabs(4)) if indent else 0)
        position += len(line) + 1
    state.src, state.lineMax = text, len(lines)
    state.bMarks, state.eMarks = [*starts, len(text)], [*ends, len(text)]
    state.tShift, state.sCount, state.bsCount = [*indents, 0], [*columns, 0], [0] * (len(lines) + 1)
    return state
