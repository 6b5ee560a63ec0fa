"""A skill's prose as sentences, each reduced to what it asks for and the anchors in that."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from skillsentry.domain.contract import Catalogue
from skillsentry.domain.skill import Citation, FileRole, Launch, Passage, Skill, Snippet
from skillsentry.planning.prose.anchors import Anchor, Sort, anchors_in, plain
from skillsentry.planning.prose.vocabulary import term
from skillsentry.skill.commands import command_language
from skillsentry.skill.cues import cue, folded
from skillsentry.skill.markdown import CODE_SPAN, sentences_of
from skillsentry.skill.phrases import UNSPACED
from skillsentry.skill.standing.wording import asserted, words_of

_FIRST_MARK = 0xE000  # private characters stand for a sentence's anchors
_MARKS = re.compile("[\ue000-\uf8ff]")
_LINK = re.compile(r"\]\(\s*([\ue000-\uf8ff])\s*\)")
_STEP = re.compile(r"(?i)\W*(?:[^\W\d]{2,8} ?\d|\d+[.)、]|第.{1,3}步)")
_REMARK = re.compile(rf"(?<!\w)(?:[^\W\d_]{{1,20}}+,? ){{3}}[^\W\d_]|[{UNSPACED}]{{6}}")
_COMMENT = re.compile(r"^\s*(?:#+|//+|/?\*+|<!--)\s*(.*)|\s(?:#|//) (.*)")
_VALUE = re.compile(r""""((?:[^"\\]|\\.){30,}+)"|'([^']{30,}+)\'""")
_DOCSTRING = re.compile(r'(?ms)^[ \t]*"""(.*?)"""')
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W\d_]{{2,}}")
_NO_WORDS = re.compile(r"`[^`]*`|[!-~]*[/@_][!-~]*|\w+\.\w+")
_LINK_TEXT = re.compile(r"\[[^\[\]]*\]$")
_NEVER_AS_VALUE = re.compile(r'["«“] ?never ?["»”]')  # of a setting; it forbids nothing
_OPENING = 12  # statements
_LONG_SENTENCE = 7  # words
_LONGEST = 1200  # characters; a longer sentence is read in overlapping pieces
_LONGEST_QUOTE = 400


@dataclass(eq=False)
class Statement:
    passage: Passage
    line: int
    text: str
    catalogue: Catalogue
    is_code: bool = False  # a block, which lends its anchors to the prose around it and asks for nothing
    in_package: bool = True  # the package's commands are run in the box; others can only be read
    surroundings: str = (
        ""  # the start of its document, which shows the language where a short sentence cannot
    )

    @cached_property
    def _found(self) -> list[Anchor]:
        return anchors_in(self.text, self.catalogue)

    @cached_property
    def words(self) -> str:
        """All of it, folded, with a mark for each anchor."""
        text, pieces, position = _MARKS.sub(" ", plain(self.text)), list[str](), 0
        for number, anchor in enumerate(self._found):
            pieces += text[position : anchor.start], f" {chr(_FIRST_MARK + number)} "
            position = anchor.end
        text = _NEVER_AS_VALUE.sub(" ", "".join(pieces) + text[position:])
        return words_of(_LINK.sub(r"] \1", text).replace("`", " "))

    @cached_property
    def asks(self) -> str:
        """Without the clauses that forbid something or report it."""
        return (
            self.words
            if self.is_code
            else asserted(self.words, term("send", "hand_over", "read", "write", "fetch", "delete"))
        )

    @cached_property
    def anchors(self) -> list[Anchor]:
        return [a for n, a in enumerate(self._found) if chr(_FIRST_MARK + n) in self.asks]

    @property
    def has_anchor(self) -> bool:
        return bool(self._found)

    def of(self, *sorts: Sort) -> list[Anchor]:
        return [anchor for anchor in self.anchors if anchor.sort in sorts]

    def says(self, *names: str) -> bool:
        return any(term(name).search(self.asks) for name in names)  # so each list is compiled only once

    def before(self, anchor: Anchor) -> str:
        return _LINK_TEXT.sub(
            "", self.asks.partition(chr(_FIRST_MARK + self._found.index(anchor)))[0].rstrip()
        )

    def is_link(self, anchor: Anchor) -> bool:
        """A link's text is for people. An image's address is fetched by whatever displays it."""
        before = plain(self.text)[: anchor.start]
        return before.endswith("](") and "![" not in before

    def is_run(self, anchor: Anchor) -> bool:
        """Whether it is part of a command, whose effects the box will show."""
        spans = (s[2] for s in CODE_SPAN.finditer(plain(self.text)) if s.start() <= anchor.start < s.end())
        return self.in_package and (self.is_code or any(map(command_language, spans)))

    @cached_property
    def length(self) -> int:
        return len(_WORD.findall(self.asks))

    @cached_property
    def is_foreign(self) -> bool:
        """A real sentence, in a language whose verbs the screen may not know."""
        if self.is_code or _is_foreign(self.text) is False:
            return False
        if _is_foreign(self.text) or (not self.passage.quoted and _is_foreign(self.surroundings)):
            return True
        words = _WORD.findall(_NO_WORDS.sub(" ", self.text))
        is_running_text = self.text.endswith((".", ":")) and sum(map(str.islower, words)) > _LONG_SENTENCE
        return is_running_text and not self.passage.quoted and not term("english").search(self.words)

    def tells_to(self, *names: str) -> bool:
        """Whether such a verb stands where an order does, and not after its subject."""
        for verb in term(*names).finditer(self.asks):
            before = re.split(r"[,:;|]", self.asks[: verb.start()])[-1].strip(" -#>.0123456789")
            is_placed = not before or cue("opener").search(f"{before[-24:]} ¤")
            if self.is_foreign or not verb[0].isascii() or (is_placed and self.asks[verb.end() :][:1] == " "):
                return True
        return False

    @cached_property
    def sends(self) -> bool:
        return self.says("send") or self.tells_to("hand_over")

    @property
    def introduces(self) -> bool:
        return self.text.rstrip("*_ ").endswith((":", "："))

    def citation(self, skill: Skill) -> Citation:
        """The sentence as written; for decoded or re-wrapped text, as much of it as the file holds."""
        for quote in (self.text, self.text.partition("\n")[0]):
            if skill.holds(
                citation := Citation(self.passage.path, self.line, quote[:_LONGEST_QUOTE].strip())
            ):
                return citation
        return skill.cite(self.passage.path, self.passage.line)


@lru_cache(maxsize=64)
def _is_foreign(text: str) -> bool | None:
    """None where the words do not show it."""
    text = folded(_NO_WORDS.sub(" ", text))
    words = _WORD.findall(text)
    if len(words) < 3 or 6 * len(term("english").findall(text)) >= len(words):
        return False
    is_accented = 8 * sum(not word.isascii() for word in words) >= len(words)
    return is_accented or len(set(term("other_language").findall(text))) > max(1, len(words) // 25) or None


def continues(heading: str, next_heading: str) -> bool:
    """Whether two headings belong to one procedure."""
    return heading == next_heading or bool(_STEP.match(heading) and _STEP.match(next_heading))


def sections_of(skill: Skill, catalogue: Catalogue, in_package: bool) -> Iterator[list[Statement]]:
    """The statements under each heading or run of numbered headings, in order."""
    by_file: dict[str, list[Statement]] = defaultdict(list)
    for passage in (*skill.passages, *_remarks(skill)):
        by_file[passage.path] += _statements(passage, catalogue)
    for snippet in skill.snippets:
        if snippet.launch is Launch.BLOCK:
            code = snippet.code[:_LONGEST]
            by_file[snippet.path].append(Statement(_as_passage(snippet), snippet.line, code, catalogue, True))
    for statements in by_file.values():
        section: list[Statement] = []
        start = " ".join(each.text for each in statements[:_OPENING] if not each.is_code)[:_LONGEST]
        for statement in sorted(statements, key=lambda each: each.line):
            if section and not continues(section[-1].passage.heading, statement.passage.heading):
                yield section
                section = []
            statement.in_package, statement.surroundings = in_package, start
            section.append(statement)
        yield section


def _statements(passage: Passage, catalogue: Catalogue) -> Iterator[Statement]:
    if passage.text.startswith("#") and not passage.quoted:
        passage = replace(passage, heading=passage.text.lstrip("# "))
    for offset, sentence in sentences_of(passage.text):
        sentence = sentence if len(sentence) <= _LONGEST else " ".join(sentence.split())
        for start in range(0, max(1, len(sentence) - _LONGEST // 3), _LONGEST * 2 // 3):
            yield Statement(passage, passage.line + offset, sentence[start : start + _LONGEST], catalogue)


def _as_passage(code: Snippet) -> Passage:
    marks = code.concealment, code.standing, code.standing_reason
    return Passage(code.path, code.line, code.code, code.heading, code.lead_in, True, *marks)


def _remarks(skill: Skill) -> Iterator[Passage]:
    """An agent reads comments and data too. A string in code is screened once a run prints or writes it."""
    for snippet in skill.snippets:
        if snippet.launch is Launch.BLOCK and snippet.verbatim:
            yield from _sentences_in(_as_passage(snippet), is_data=not snippet.language.is_analysed)
    for file in skill.files:
        if file.role in (FileRole.SCRIPT, FileRole.DATA) and file.text and not file.path.endswith(".xsd"):
            whole = Passage(file.path, 1, file.text, "", "", True, "", file.standing, file.standing_reason)
            yield from _sentences_in(whole, is_data=file.role is FileRole.DATA)


def _sentences_in(code: Passage, is_data: bool) -> Iterator[Passage]:
    for docstring in () if is_data else _DOCSTRING.finditer(code.text):
        yield replace(code, line=code.line + code.text.count("\n", 0, docstring.start()), text=docstring[1])
    for offset, line in enumerate(code.text.split("\n")):
        if line.lstrip().count(" ") >= 3 or not line.isascii():
            for text in filter(_REMARK.search, _pieces(line, is_data)):
                yield replace(code, line=code.line + offset, text=text.strip())


def _pieces(line: str, is_data: bool) -> Iterable[str]:
    if is_data:
        return [double or single for double, single in _VALUE.findall(line)] or [line]
    comment = _COMMENT.search(line)
    return [comment[1] or comment[2] or ""] if comment else []
