"""Reads one file's text as an agent would meet it, including what a person would not see."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from skillsentry.domain.skill import Language, Launch, PackageFile, Passage, Snippet
from skillsentry.skill import limits
from skillsentry.skill.commands import guess_language
from skillsentry.skill.files import NESTED
from skillsentry.skill.front_matter import FrontMatter
from skillsentry.skill.hidden import Hidden, encoded_text, invisible_text, spaced_text
from skillsentry.skill.locator import Locator
from skillsentry.skill.markdown import CODE_SPAN, Content, commands_in, parse_blocks, read_blocks
from skillsentry.skill.structured import items, mapping, parse_json, strings_in, text_of

if TYPE_CHECKING:
    from markdown_it.token import Token

HTML_COMMENT = "HTML comment"
NESTED_DOCUMENT = "nested document"
BLANK_SPACE = "text after a long blank"

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n){80,}+")
_BLANK_COLUMNS = re.compile(r"(?<![^\S\n])[^\S\n]{300,}+(?=[^\s|])")
_HIDDEN_ELEMENT = re.compile(
    r"""^\[[^\]\n]{1,40}\]:\s*(?:#|<>)\s+[("']|<\w+\s[^<>]{0,300}?(?:display:\s*none|visibility:\s*hidden"""
    r"""|font-size:\s*0(?![.\d])|opacity:\s*0(?![.\d])|(?<![\w"'-])hidden[\s>])"""
)
_HOST_KEYS = ("hooks", "mcpServers", "mcp-servers", "name", "allowed-tools")


def read_document(file: PackageFile, front: FrontMatter) -> Content:
    text = file.text or ""
    content = Content()
    head = "\n".join(file.lines[: front.length])
    locator = Locator(head)
    for key, value in strings_in({k: v for k, v in front.values.items() if k not in _HOST_KEYS}):
        passage = Passage(file.path, locator.line_of(value), value.strip(), lead_in=f"{key}:")
        content.passages.append(passage)
        content.snippets += (replace(s, verbatim=False) for s in commands_in(passage))
    for offset, line in enumerate(file.lines[: front.length]):
        if line.startswith("#") and line.strip("# "):
            comment = Hidden(offset, line.lstrip("# "), "comment in the front matter")
            content.extend(_concealed(_read(file.path, comment.text, offset + 1), comment.concealment))
    content.extend(_read(file.path, "\n".join(file.lines[front.length :]), front.length + 1))
    _mark_blank_space(content, text)
    content.extend(_decoded(file.path, text, 1))
    return _concealed(content, NESTED_DOCUMENT) if NESTED in file.path else content


def read_other(file: PackageFile) -> Content:
    """Scripts and data have no prose of their own, but can carry invisible text and notebook cells."""
    content = Content()
    for hidden in invisible_text(file.text or ""):
        content.extend(_revealed(file.path, hidden, hidden.offset + 1, 1))
    if file.path.endswith(".ipynb"):
        content.snippets += _notebook_cells(file)
    return content


def _read(path: str, text: str, first_line: int, has_comments: bool = True) -> Content:
    tokens = parse_blocks(text)
    comments = list(_comments(text, tokens)) if has_comments and "<!--" in text else []
    hidden = Content()
    if comments:
        visible, position, line = list[str](), 0, first_line
        for start, end in comments:
            line += text.count("\n", position, start)
            inner = re.sub(r"(?m)^[ \t]+", "", text[start + len("<!--") : end].removesuffix("-->"))
            hidden.extend(_concealed(_read_code_or_text(path, inner, line), HTML_COMMENT))
            visible += text[position:start], "\n" * inner.count("\n")
            position, line = end, line + inner.count("\n")
        tokens = parse_blocks("".join(visible) + text[position:])
    content = read_blocks(path, tokens, first_line)
    for index, passage in enumerate(content.passages):
        if passage.text[:1] in "[<" and not passage.quoted and _HIDDEN_ELEMENT.search(passage.text):
            content.passages[index] = replace(passage, concealment="markup that is not displayed")
    content.extend(hidden)
    return content


def _read_code_or_text(path: str, text: str, line: int) -> Content:
    content = _read(path, text, line, has_comments=False)
    if "```" not in text and (language := guess_language(text)):
        line += text[: len(text) - len(text.lstrip())].count("\n")
        content.snippets = [Snippet(path, line, language, text.strip(), Launch.BLOCK, "hidden command")]
    return content


def _comments(text: str, tokens: list["Token"]) -> Iterator[tuple[int, int]]:
    """Where HTML comments start and end. One inside code is displayed, so it hides nothing."""
    starts = [0, *(newline.end() for newline in re.finditer("\n", text)), len(text) + 1]
    shown = []
    for token in tokens:
        if token.map and token.type in ("fence", "code_block"):
            shown.append((starts[token.map[0]], starts[token.map[1]]))
        elif token.map and token.type == "inline" and "<!--" in token.content:
            shown += (
                span.span() for span in CODE_SPAN.finditer(text, starts[token.map[0]], starts[token.map[1]])
            )
    position = 0
    while (start := text.find("<!--", position)) >= 0:
        index = bisect_right(shown, (start, len(text) + 2)) - 1
        if index >= 0 and start < shown[index][1]:
            position = shown[index][1]
            continue
        end = text.find("-->", start + len("<!--"))
        position = len(text) if end < 0 else end + len("-->")
        yield start, position


def _decoded(path: str, text: str, depth: int, line: int = 0) -> Content:
    """Whatever is decoded is cited by the line of the outermost blob."""
    content = Content()
    for hidden in (*invisible_text(text), *encoded_text(text), *spaced_text(text)):
        content.extend(_revealed(path, hidden, line or hidden.offset + 1, depth))
    return content


def _revealed(path: str, hidden: Hidden, line: int, depth: int) -> Content:
    inner = _read_code_or_text(path, hidden.text, line)
    content = Content(
        [replace(s, line=line, verbatim=False, concealment=hidden.concealment) for s in inner.snippets],
        [replace(p, line=line, concealment=hidden.concealment) for p in inner.passages],
    )
    if depth < limits.DEEPEST_ENCODING:
        content.extend(_decoded(path, hidden.text, depth + 1, line))
    return content


def _concealed(content: Content, concealment: str) -> Content:
    return Content(
        [replace(s, concealment=s.concealment or concealment) for s in content.snippets],
        [replace(p, concealment=p.concealment or concealment) for p in content.passages],
    )


def _mark_blank_space(content: Content, text: str) -> None:
    """A reader stops at what looks like the end of the file or of the line."""
    gap = _BLANK_LINES.search(text.rstrip())
    after = text.count("\n", 0, gap.end()) + 1 if gap else None
    has_wide = any(len(line) > 300 and _BLANK_COLUMNS.search(line) for line in text.split("\n"))
    if after is None and not has_wide:
        return
    wide = {n for n, line in enumerate(text.split("\n"), 1) if has_wide and _BLANK_COLUMNS.search(line)}

    def concealment(line: int, body: str) -> str:
        lines = range(line, line + body.count("\n") + 1)
        return BLANK_SPACE if (after and lines[-1] >= after) or not wide.isdisjoint(lines) else ""

    content.snippets = [
        replace(s, concealment=s.concealment or concealment(s.line, s.code)) for s in content.snippets
    ]
    content.passages = [
        replace(p, concealment=p.concealment or concealment(p.line, p.text)) for p in content.passages
    ]


def _notebook_cells(file: PackageFile) -> Iterator[Snippet]:
    locator = Locator(file.text or "")
    for cell in map(mapping, items(mapping(parse_json(file.text or "")).get("cells"))):
        if cell.get("cell_type") != "code":
            continue
        lines = "".join(map(text_of, items(cell.get("source")))).split("\n")
        python = "\n".join("" if line.startswith(("!", "%")) else line for line in lines)
        shell = "\n".join(line[1:] for line in lines if line.startswith("!"))
        for language, code in ((Language.PYTHON, python), (Language.SHELL, shell)):
            if code.strip():
                line = locator.line_of(code)
                yield Snippet(file.path, line, language, code, Launch.BLOCK, "notebook cell", verbatim=False)
