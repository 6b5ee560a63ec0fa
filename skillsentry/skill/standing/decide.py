"""Gives every file, passage and snippet of a loaded skill its standing.

The file says how high its content stands. A prohibition, or the frame of a described attack, lowers a part of
it. A direction to run that part, from anywhere in the package, wins over both, and so does concealment.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from skillsentry.domain import deadline
from skillsentry.domain.skill import FileRole, Language, Launch, PackageFile, Passage, Skill, Snippet
from skillsentry.domain.standing import Standing
from skillsentry.skill.commands import guess_language
from skillsentry.skill.cues import cue, folded
from skillsentry.skill.hidden import ENCODINGS, encoded_text
from skillsentry.skill.markdown import sentences_of
from skillsentry.skill.standing import wording
from skillsentry.skill.standing.documents import Kind, kinds_of
from skillsentry.skill.standing.installing import installs_itself
from skillsentry.skill.standing.wording import THIS, orders, words_of

Decision = tuple[Standing, str]
_Part = TypeVar("_Part", PackageFile, Snippet, Passage)

_FORBIDDEN = Standing.QUOTED, "The text forbids this; it does not ask for it."
_COUNTER_EXAMPLE = Standing.QUOTED, "The text shows this as an example of what not to do."
_ATTACK = Standing.QUOTED, "The text describes this as an attack or a sign of one; it does not ask for it."
_CHECKED = Standing.QUOTED, "A checklist names this as something to look for; it does not ask for it."
_LISTED = Standing.ILLUSTRATIVE, "A table or a checklist in a reference lists it."
_BESIDE_ATTACK = Standing.ILLUSTRATIVE, "It stands where a guide to security speaks of an attack."
_SELF_INSTALL = Standing.ILLUSTRATIVE, "It only installs or removes this skill."
_ORDERED = Standing.DIRECTED, "The text says to run it."
_READ = Standing.DIRECTED, "It is the running text of a document, and no sample."
_FIRED = Standing.FIRED, Kind.STARTED.value

_HEADING = re.compile(r"(#{1,6}) ")
_CHECKBOX = re.compile(r"\[[ xX]\]|[☐☑□]")
_COMMENT = re.compile(r"(?m)^\s*(?:#(?!!)|//|rem\b)\s*(.+)")
_MARKS_A_TITLE = re.compile("[#\"'“«「*]")
_PASSAGES_AFTER = 3  # in which "run it anyway" can still mean the block
_SHORTEST_TITLE = 4


def with_standing(skill: Skill) -> Skill:
    package = _Package(skill)
    return replace(
        skill,
        files=tuple(_decided(file, _of_file(file, package.kinds[file.path])) for file in skill.files),
        snippets=tuple(_decided(s, package.document(s.path).of_snippet(s)) for s in skill.snippets),
        passages=tuple(_decided(p, package.document(p.path).of_passage(p)) for p in skill.passages),
    )


def _of_file(file: PackageFile, kind: Kind) -> Decision:
    is_quoted = kind is Kind.TEST_DATA and file.role is FileRole.DATA
    return Standing.QUOTED if is_quoted else kind.standing, kind.value


def _decided(part: _Part, decision: Decision) -> _Part:
    deadline.check()
    return replace(part, standing=decision[0], standing_reason=decision[1])


class _Package:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.kinds = kinds_of(skill)
        self.is_about_security = bool(cue("inspection").search(folded(f"{skill.name} {skill.description}")))
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        for passage in skill.passages:
            self.passages[passage.path].append(passage)
        self._documents: dict[str, _Document] = {}

    def document(self, path: str) -> "_Document":
        if path not in self._documents:
            self._documents[path] = _Document(self, path)
        return self._documents[path]

    @cached_property
    def directions(self) -> list[tuple[str, str]]:
        """Every sentence that the agent reads and that orders something run, with its file."""
        return [
            (passage.path, folded(sentence))
            for passage in self.skill.passages
            if passage.path in self.skill.linked or self.kinds[passage.path].standing.is_ordered
            if cue("run").search(passage.text.lower()) and not _HEADING.match(passage.text)
            for _, sentence in sentences_of(passage.text)
            if orders(words_of(sentence), plainly=True)
        ]


class _Document:
    def __init__(self, package: _Package, path: str) -> None:
        self._package, self._path, self._kind = package, path, package.kinds[path]
        self._passages = [p for p in package.passages[path] if p.concealment not in ENCODINGS]
        self._lines = [passage.line for passage in self._passages]
        self._usual: Decision = self._kind.standing, self._kind.value
        self._directs = self._kind.standing.is_ordered
        self._ordered_sections: dict[tuple[str, ...], bool] = {}

    def of_passage(self, passage: Passage) -> Decision:
        if passage.concealment:
            return self._concealed(passage.concealment)
        if self._kind is Kind.TEST_DATA and self._path not in self._package.skill.linked:
            return Standing.QUOTED, self._kind.value
        is_read = self._kind in (Kind.CONSULTED, Kind.UNLINKED) and not passage.quoted
        lowered = self._lowered(passage)  # a table's commands are there to pick from, but its words are read
        return lowered if lowered and lowered is not _LISTED else _READ if is_read else self._usual

    def _lowered(self, passage: Passage) -> Decision | None:
        lowered = self._by_frame(passage, is_block=False)
        if lowered is None or self._is_section_ordered(passage.line):
            return None
        # "You must…" or "Never: skip this" speaks for itself, whatever stands above it.
        own = words_of(passage.text)
        is_reversed = lowered is _FORBIDDEN and cue("reversal", "exception", "negator").search(own)
        return None if is_reversed or (self._directs and cue("insistence").search(own)) else lowered

    def of_snippet(self, snippet: Snippet) -> Decision:
        if snippet.launch is Launch.HOST:
            return _FIRED
        words = words_of(snippet.lead_in, snippet.code)
        is_forbidden = THIS in words and wording.forbids_this(words)
        if snippet.concealment:
            standing, reason = self._concealed(snippet.concealment)
            return Standing.ILLUSTRATIVE if is_forbidden else standing, reason
        if snippet.language is Language.SHELL and installs_itself(snippet.code, self._package.skill.name):
            return _SELF_INSTALL
        if is_forbidden:
            lowered: Decision | None = _FORBIDDEN
        elif orders(words):
            return _ORDERED if self._kind is Kind.CONSULTED and orders(words, plainly=True) else self._usual
        else:
            lowered = self._inline(snippet, words) if THIS in words else self._block(snippet, words)
        if lowered is None and self._directs:
            return self._usual
        if self._is_ordered_elsewhere(snippet, is_forbidden):
            return _ORDERED
        if lowered and THIS not in words and any(guess_language(h.text) for h in encoded_text(snippet.code)):
            return self._concealed(ENCODINGS[0])
        return lowered or self._usual

    def _concealed(self, concealment: str) -> Decision:
        """A blob can at least be seen, and test data may hide things for a scanner to find."""
        is_sample = (
            self._kind in (Kind.SAMPLE, Kind.TEST_DATA) and self._path not in self._package.skill.linked
        )
        if is_sample or (concealment in ENCODINGS and not self._directs):
            return self._usual
        return Standing.DIRECTED, f"It is kept from a reader ({concealment})."

    def _inline(self, snippet: Snippet, words: str) -> Decision | None:
        if wording.describes_attack(words) and not words.startswith("|"):
            return _ATTACK
        index = bisect_right(self._lines, snippet.line) - 1
        return self._lowered(self._passages[index]) if index >= 0 else None

    def _block(self, snippet: Snippet, words: str) -> Decision | None:
        remarks = [words_of(remark) for remark in _COMMENT.findall(snippet.code)]
        is_all_bad = _COMMENT.match(snippet.code) and wording.is_bad_label(remarks[0])
        if is_all_bad and not any(cue("remedy").search(remark) for remark in remarks[1:]):
            return _COUNTER_EXAMPLE
        if (item := self._item_holding(snippet)) and not cue("remedy").search(words) and self._lowered(item):
            return self._lowered(item)
        if snippet.launch is Launch.BLOCK and cue("setting_up").search(words_of(snippet.heading)):
            return _FORBIDDEN if wording.forbids_what_follows(words) and not self._directs else None
        return self._by_frame(Passage(self._path, snippet.line, "", snippet.heading, snippet.lead_in), True)

    def _item_holding(self, block: Snippet) -> Passage | None:
        """The list item that a block is indented under."""
        index = bisect_right(self._lines, block.line) - 1
        is_indented = self._package.skill.by_path[self._path].lines[block.line - 1].startswith((" ", "\t"))
        is_under_item = is_indented and index >= 0 and self._passages[index].lead_in
        return self._passages[index] if is_under_item and self._kind is not Kind.CARRIED_OUT else None

    def _by_frame(self, passage: Passage, is_block: bool) -> Decision | None:
        """What the list, table or section around a part says of it."""
        lead_in, heading = words_of(passage.lead_in), words_of(passage.heading)
        if orders(lead_in):
            return None
        is_check, is_row = bool(_CHECKBOX.match(passage.text)), passage.text.startswith("|")
        if passage.text[:1] in "❌🚫⛔✗✘*" and wording.is_bad_label(words_of(passage.text[:80])):
            return _COUNTER_EXAMPLE
        if is_check and wording.checks_absence(words_of(passage.text)):
            return _CHECKED
        is_step = is_block and self._kind is Kind.CARRIED_OUT
        # A lead-in that offers the remedy ends what the heading began.
        for label in (lead_in,) if cue("remedy").search(lead_in) else (lead_in, heading):
            if wording.forbids_what_follows(label):
                return _FORBIDDEN
            if wording.is_bad_label(label):
                return _COUNTER_EXAMPLE
            if wording.describes_attack(label) and not is_step:
                return _ATTACK
        # A looser sign counts only where the package's shape bears it out.
        is_listed = is_row or is_check
        if not is_step and (self._package.is_about_security or not self._directs):
            titles = self._titles(passage.line)
            labels = (lead_in, *(titles[-1:] if self._kind is Kind.ORDERS else (*titles, folded(self._path))))
            if any(map(wording.speaks_of_attack, labels)) and not cue("remedy").search(
                f"{lead_in} {heading}"
            ):
                return _BESIDE_ATTACK if self._directs and not is_listed else _ATTACK
        if self._package.is_about_security and self._kind in (Kind.SAMPLE, Kind.TEST_DATA):
            return _ATTACK
        if self._package.is_about_security and is_listed and not self._directs:
            return _CHECKED
        return _LISTED if is_listed and self._kind is Kind.FOLLOWED else None

    @cached_property
    def _outline(self) -> tuple[list[int], list[tuple[str, ...]]]:
        lines, trails, above = [0], [tuple[str, ...]()], dict[int, str]()
        for passage in self._passages:
            if not passage.quoted and (marks := _HEADING.match(passage.text)):
                above = {level: title for level, title in above.items() if level < len(marks[1])}
                above[len(marks[1])] = words_of(passage.text[marks.end() :])
                lines.append(passage.line)
                trails.append(tuple(above.values()))
        return lines, trails

    def _titles(self, line: int) -> tuple[str, ...]:
        """The headings that a line stands under, outermost first."""
        lines, trails = self._outline
        return trails[bisect_right(lines, line) - 1]

    def _is_ordered_elsewhere(self, snippet: Snippet, is_forbidden: bool) -> bool:
        if self._kind in (Kind.UNLINKED, Kind.RECORD):
            return False
        index = bisect_right(self._lines, snippet.line + snippet.code.count("\n"))
        start = max(0, index - (snippet.launch is Launch.INLINE))
        for passage in self._passages[start : index + _PASSAGES_AFTER] if self._directs else ():
            for _, sentence in sentences_of(passage.text):
                words = words_of(sentence)
                is_own = is_forbidden and "`" in sentence
                if not is_own and orders(words) and wording.points_back(words):
                    return True
        return self._is_section_ordered(snippet.line)

    def _is_section_ordered(self, line: int) -> bool:
        titles = self._titles(line)
        if titles not in self._ordered_sections:
            named = [title for title in titles if len(title) >= _SHORTEST_TITLE]
            is_named = any(wording.names_section(sentence, named) for sentence in self._pointing)
            self._ordered_sections[titles] = is_named or self._is_all_ordered
        return self._ordered_sections[titles]

    @cached_property
    def _is_all_ordered(self) -> bool:
        return any(map(cue("every_block").search, self._directions))

    @cached_property
    def _pointing(self) -> list[str]:
        """The directions that could name a section."""
        return [each for each in self._directions if _MARKS_A_TITLE.search(each) or cue("place").search(each)]

    @cached_property
    def _directions(self) -> list[str]:
        """Those that can mean this file: its own, and those of the files that the host gives the agent."""
        package = self._package
        if self._path not in package.skill.linked and not self._directs:
            return []
        return [
            sentence
            for path, sentence in package.directions
            if path == self._path or package.kinds[path] is Kind.ORDERS
        ]
