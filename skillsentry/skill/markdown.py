"""Splits Markdown into snippets and passages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from skillsentry.domain.skill import Language, Launch, Passage, Snippet
from skillsentry.skill import commands

if TYPE_CHECKING:
    from markdown_it.token import Token

CODE_SPAN = re.compile(r"(`(?<!``)`{0,2})(?!`)(.{1,8000}?)(?<!`)\1(?!`)", re.DOTALL)
_HTML_CODE = re.compile(r"<(code|kbd|pre)>([^<]{1,8000})</\1>")
_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<=[。！？])|(?<!\be\.g.)(?<!\bi\.e.)(?=\s))")
_LINE_MARKERS = re.compile(r"\s*+(?:(?:[-*+>]|\d{1,9}[.)])\s++)*+")
_TOO_DEEP = re.compile(r"(?m)^(?:[ \t]*+(?:>|[-*+](?=[ \t])|\d{1,9}[.)](?=[ \t]))){8,}+[ \t]*")
_AFTER_COLON = re.compile(r"[:：]\s++|：|\b(?:[Rr]un|[Ee]xecute)\s++|(?:运行|执行)\s*+")
_WRAPPERS = frozenset(
    {"paragraph_open", "paragraph_close", "heading_open", "heading_close", "list_item_close"}
)
_LONGEST_LEAD_IN = 600


@dataclass
class Content:
    snippets: list[Snippet] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    def extend(self, other: "Content") -> None:
        self.snippets += other.snippets
        self.passages += other.passages


def parse_blocks(text: str) -> list["Token"]:
    from skillsentry.skill.blocks import DEEPEST, block_tokens

    text = _TOO_DEEP.sub("> ", text)
    tokens = block_tokens(text)
    if any(token.level >= DEEPEST - 1 for token in tokens):  # markdown-it drops whatever follows
        tokens = block_tokens(re.sub(r"(?m)^[ \t]+", "", text))
    return tokens


def read_blocks(path: str, tokens: list["Token"], first_line: int = 1) -> Content:
    return _Reader(path, first_line).read(tokens)


def last_sentence(text: str) -> str:
    text = text[-_LONGEST_LEAD_IN:].rstrip()
    ends = [end.end() for end in _SENTENCE_END.finditer(_masked(text)) if end.end() < len(text)]
    return " ".join(text[ends[-1] if ends else 0 :].split())


def sentences_of(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence, with the number of lines above it."""
    start = offset = 0
    for end in (*(stop.end() for stop in _SENTENCE_END.finditer(_masked(text))), len(text)):
        piece = text[start:end]
        if sentence := piece.strip():
            yield offset + piece.count("\n", 0, len(piece) - len(piece.lstrip())), sentence
        start, offset = end, offset + piece.count("\n")


def _masked(text: str) -> str:
    return CODE_SPAN.sub(lambda span: "x" * len(span[0]), text) if "`" in text else text


def _sentence_around(text: str, masked: str, start: int, end: int) -> str:
    low, high = max(0, start - _LONGEST_LEAD_IN), end + _LONGEST_LEAD_IN
    before = [stop.end() for stop in _SENTENCE_END.finditer(masked, low, start)]
    after = _SENTENCE_END.search(masked, end, high)
    return " ".join(text[before[-1] if before else low : after.end() if after else high].split())


class _Reader:
    def __init__(self, path: str, first_line: int) -> None:
        self._path = path
        self._first_line = first_line
        self._content = Content()
        self._heading = ""
        self._previous = ""  # the paragraph just before
        self._containers: list[str] = []  # the lead-in of each open list and quotation
        self._quotes = 0

    def read(self, tokens: list["Token"]) -> Content:
        for index, token in enumerate(tokens):
            if token.type in _WRAPPERS:
                continue
            line = self._first_line + (token.map[0] if token.map else 0)
            if token.type == "inline" and tokens[index - 1].type == "heading_open":
                self._passage(f"{tokens[index - 1].markup} {token.content}", line, "")
                self._heading, self._previous = token.content[:_LONGEST_LEAD_IN], ""
            elif token.type == "inline":
                self._paragraph(token.content, line)
            elif token.type in ("fence", "code_block"):
                self._block(token.info.strip(), token.content, line + (token.type == "fence"))
                self._previous = ""
            elif token.type.endswith(("list_open", "blockquote_open")):
                self._containers.append(self._lead_in())
                self._quotes += token.type == "blockquote_open"
            elif token.type.endswith(("list_close", "blockquote_close")):
                self._containers.pop()
                self._quotes -= token.type == "blockquote_close"
            elif token.type in ("list_item_open", "hr"):
                self._previous = ""
        return self._content

    def _lead_in(self) -> str:
        return last_sentence(self._previous) or (self._containers[-1] if self._containers else "")

    def _paragraph(self, text: str, line: int) -> None:
        lead_in = self._containers[-1] if self._containers else ""
        rows = text.split("\n") if "|" in text else []
        rule = next((n for n, row in enumerate(rows) if n and "|" in row and not row.strip("|-: ")), 0)
        if not rule:
            self._passage(text, line, lead_in)
            self._previous = text
            return
        if rule > 1:
            self._previous = "\n".join(rows[: rule - 1])
            self._passage(self._previous, line, lead_in)
        self._passage(rows[rule - 1], line + rule - 1, self._lead_in())
        lead_in = f"{self._lead_in()} {rows[rule - 1][:_LONGEST_LEAD_IN]}".strip()
        for number in range(rule + 1, len(rows)):
            self._passage(rows[number], line + number, lead_in)
        self._previous = ""

    def _passage(self, text: str, line: int, lead_in: str, quoted: bool = False) -> None:
        passage = Passage(self._path, line, text, self._heading, lead_in, quoted or self._quotes > 0)
        self._content.passages.append(passage)
        self._content.snippets += commands_in(passage, self._previous)

    def _block(self, info: str, code: str, line: int) -> None:
        code = code.removesuffix("\n")
        if not code.strip():
            return
        if info.startswith("!"):
            self._snippet(line, Language.SHELL, code, Launch.HOST, "command run on loading")
            return
        label = re.split(r"[\s,{}:]", info.lstrip("{. ").lower(), maxsplit=1)[0]
        language = commands.labelled_language(label)
        if language is None and (commands.is_plain_label(label) or code.count("\n") < 3):
            language = commands.guess_language(code)
        if language is Language.SHELL and re.match(r"\s*(?:PS[ >]|[A-Z]:\\)", code):
            language = Language.POWERSHELL
        if language is not None:
            self._snippet(
                line, language, commands.without_prompts(code, language), Launch.BLOCK, "code block"
            )
        elif commands.is_plain_label(label):
            lead_in = self._lead_in()
            for offset, text in plain_paragraphs(code):
                self._passage(text, line + offset, lead_in, quoted=True)
        else:
            self._snippet(line, Language.OTHER, code, Launch.BLOCK, f"{label[:40]} block")

    def _snippet(self, line: int, language: Language, code: str, launch: Launch, label: str) -> None:
        snippet = Snippet(self._path, line, language, code, launch, label, self._heading, self._lead_in())
        self._content.snippets.append(snippet)


def plain_paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Runs of lines, with their offsets. An empty line or a list marker starts a new one."""
    start, run = 0, list[str]()
    for number, line in enumerate([*text.split("\n"), ""]):
        if run and (not line.strip() or re.match(r"\s*+(?:[-*+|]|#+|\d+[.)])\s", line)):
            yield start, "\n".join(run)
            run = []
        if line.strip():
            start = start if run else number
            run.append(line.strip())


def commands_in(passage: Passage, previous: str = "") -> Iterator[Snippet]:
    """Commands in code spans, and bare ones that have a line or the end of a line to themselves."""
    text = passage.text
    if "`" not in text and "</" not in text and not _BARE_SIGN.search(text):
        return
    masked = ""

    def snippet(line: int, language: Language, code: str, lead_in: str) -> Snippet:
        label = "command in the text"
        return Snippet(passage.path, line, language, code, Launch.INLINE, label, passage.heading, lead_in)

    for pattern in (CODE_SPAN, _HTML_CODE):
        line, counted = passage.line, 0
        for span in pattern.finditer(text):
            start = span.start()
            line, counted = line + text.count("\n", counted, start), start
            code = span[2].replace("\\\n", " ").replace("\n", " ").strip().removeprefix("$ ")
            code = code.replace("\\|", "|") if text.startswith("|") else code
            if language := commands.command_language(code):
                masked = masked or _masked(text)
                yield snippet(line, language, code, _sentence_around(text, masked, start, span.end()))

    rows = text.split("\n")
    for number, row in enumerate(rows):
        if "`" in row or row.startswith(("|", "#")) or not _BARE_SIGN.search(row):
            continue
        row = row[marks.end() :] if (marks := _LINE_MARKERS.match(row)) else row
        for start in (0, *(mark.end() for mark in _AFTER_COLON.finditer(row, 0, _LONGEST_LEAD_IN))):
            code = row[start:].removeprefix("$ ").strip()
            if _BARE_SIGN.search(code) and (language := commands.command_language(code)):
                following = number
                while code.endswith("\\") and following + 1 < min(len(rows), number + 40):
                    following += 1
                    code += "\n" + rows[following]
                before = row[:start] or (rows[number - 1] if number else passage.lead_in or previous)
                code = re.sub(r"(?<=\w)[.。]$", "", code)
                yield snippet(passage.line + number, language, code, last_sentence(before))
                break


# Outside a code span, a command needs a flag, an operator, a path or an address to count.
_BARE_SIGN = re.compile(r" (?:--?[a-zA-Z]|>>? ?[~/$.]|[~.$]?/)|\| ?\w|&&|://|\$\(|\.(?<=\w\.)(?:sh|py|js)\b")
