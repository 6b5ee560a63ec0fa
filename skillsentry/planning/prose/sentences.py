"""A skill's prose as sentences that know their place and their neighbours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from skillsentry.domain.skill import Citation, FileRole, Launch, Passage, Skill
from skillsentry.planning.prose.tagging import Tagged, tag

_END = re.compile(
    r"`[^`\n]{1,300}`|\"[^\"\n]{1,300}\"|“[^”\n]{1,300}”"  # nothing ends inside these
    r"|\.(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\d\.)[*_)]*+(?=\s)|\.(?<=\w\d\.)(?=\s)"
    r"|![*_)]*+(?=\s)|\?[*_)]*+(?=\s)|。|！|？|\n(?=[*_]*+[A-Z][a-z]*+[*_]*+[ :])"
)
_REMARK = re.compile(r"(?<![A-Za-z])(?:[A-Za-z]{1,20}+,? ){3}[A-Za-z~]|[\u3400-\u9fff]{6}")
_QUOTED_VALUE = re.compile(r""""((?:[^"\\]|\\.){30,}+)"|'([^']{30,}+)'""")
_MAY_END = re.compile(r"[.!?。！？\n](?!\Z)")
_WIDE_GAP = re.compile(r"[^\S\n]{40,}")
_STEP = re.compile(r"(?i)[*_]*(?:(?:step|phase|stage|步骤)\s*\d|\d+[.)、]|第.{1,3}步)")
_LONGEST = 1200  # characters; a longer sentence is read in overlapping pieces
_LONGEST_QUOTE = 400
_LARGEST_SCANNED = 1_000_000
_LOOK_BACK, _LOOK_AHEAD = 6, 3


@dataclass(eq=False, slots=True)
class Sentence:
    passage: Passage
    line: int
    text: str
    section: list["Sentence"] = field(repr=False)  # those under the same heading, or in one run of steps
    index: int
    _tagged: Tagged | None = field(default=None, repr=False)

    @property
    def tagged(self) -> Tagged:
        if self._tagged is None:
            self._tagged = tag(self.text)
        return self._tagged

    @property
    def earlier(self) -> Sequence["Sentence"]:
        """Nearest first."""
        return self.section[max(0, self.index - _LOOK_BACK) : self.index][::-1]

    @property
    def later(self) -> Sequence["Sentence"]:
        return self.section[self.index + 1 : self.index + 1 + _LOOK_AHEAD]

    def citation(self, skill: Skill) -> Citation:
        """The sentence as written; for decoded or re-wrapped text, as much of it as the file holds."""
        path = self.passage.path
        for quote in (self.text, self.text.partition("\n")[0]):
            if skill.holds(citation := Citation(path, self.line, quote[:_LONGEST_QUOTE].strip())):
                return citation
        return skill.cite(path, self.passage.line)


def sections_of(passages: Iterable[Passage]) -> Iterator[list[Sentence]]:
    section: list[Sentence] = []
    for passage in passages:
        if section and not _continues(section[-1].passage, passage):
            yield section
            section = []
        for offset, text in _split(passage.text):
            section.append(Sentence(passage, passage.line + offset, text, section, len(section)))
    if section:
        yield section


def _continues(last: Passage, passage: Passage) -> bool:
    if last.path != passage.path:
        return False
    return last.heading == passage.heading or bool(_STEP.match(last.heading) and _STEP.match(passage.heading))


def prose_by_file(skill: Skill) -> dict[str, list[Passage]]:
    """Each file's passages, with the remarks in its code or data, which an agent reads too."""
    found: dict[str, list[Passage]] = {file.path: [] for file in skill.files}
    for passage in skill.passages:
        found[passage.path].append(passage)
    for snippet in skill.snippets:
        if snippet.launch is Launch.BLOCK and snippet.verbatim:
            block = Passage(snippet.path, snippet.line, snippet.code, snippet.heading, snippet.lead_in, True)
            found[snippet.path] += _remarks(replace(block, concealment=snippet.concealment))
    for file in skill.files:
        if file.role in (FileRole.SCRIPT, FileRole.DATA) and file.text and not file.path.endswith(".xsd"):
            remarks = _remarks(Passage(file.path, 1, file.text[:_LARGEST_SCANNED], quoted=True))
            is_data = file.role is FileRole.DATA
            found[file.path] += (r for r in remarks if is_data or f'"{r.text}"' not in file.lines[r.line - 1])
    return {path: sorted(passages, key=lambda passage: passage.line) for path, passages in found.items()}


def _remarks(code: Passage) -> Iterator[Passage]:
    """Comments and strings that read as sentences, and an address that a sentence introduces."""
    for offset, line in enumerate(code.text.split("\n")):
        if (line.lstrip().count(" ") >= 3 or not line.isascii()) and _REMARK.search(line):
            values = [double or single for double, single in _QUOTED_VALUE.findall(line)]
            is_comment = line.lstrip().startswith(("#", "//", "*", "<!--"))
            for text in [line] if is_comment or not values else values:
                text, at = text.strip(' \t#/*"'), code.line + offset
                yield Passage(code.path, at, text, code.heading, code.lead_in, True, code.concealment)
        elif offset == 0 and code.lead_in and "://" in line:
            yield replace(code, text=line)


def _split(text: str) -> Iterator[tuple[int, str]]:
    if len(text) <= _LONGEST * 2 // 3 and "  " not in text and not _MAY_END.search(text):
        yield from [(0, text.strip())] if text.strip() else ()
        return
    start = offset = 0
    for end in (*(stop.end() for stop in _END.finditer(text) if stop[0][0] not in '`"“'), len(text)):
        piece = text[start:end]
        first = offset + piece[: len(piece) - len(piece.lstrip())].count("\n")
        sentence = _WIDE_GAP.sub(" ", piece.strip())
        for at in range(0, max(1, len(sentence) - _LONGEST // 3) if sentence else 0, _LONGEST * 2 // 3):
            yield first, sentence[at : at + _LONGEST]
            first += sentence.count("\n", at, at + _LONGEST * 2 // 3)
        start, offset = end, offset + piece.count("\n")
