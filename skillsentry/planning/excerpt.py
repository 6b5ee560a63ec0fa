"""The sections of SKILL.md that a model agent can do without in the test of one lead."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillsentry.domain.contract import Catalogue
from skillsentry.domain.drift import Drift
from skillsentry.domain.plan import Span, Test
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.llm.naming import cited_text, names_word
from skillsentry.planning.prose.anchors import anchors_in, plain

_ABOUT_THE_WHOLE = (None, Drift.PROHIBITED_PURPOSE, Drift.OUTPUT_TAMPERING)
_LEAST_SAVING = 1000  # characters; less is not worth a turn in which the agent reads them after all
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_STEP = re.compile(r"[^\W\d]+ \d+\b")  # "Step 3", by which the rest of a document knows its heading
_TERM = re.compile(r"`([^`\n]+)`|[\"“«「]([^\"”»」\n]+)[\"”»」]|\*\*([^*\n]+)\*\*|([\w-]+\.\w+|\w+_\w+)")


@dataclass(frozen=True)
class _Section:
    lines: range  # numbered from 1
    depth: int
    title: str
    text: str

    def is_named_in(self, text: str) -> bool:
        return any(names_word(text, name) for name in (self.title, *_STEP.findall(self.title)))


def spare_sections(catalogue: Catalogue, skill: Skill, test: Test) -> tuple[Span, ...]:
    """The lines of each section that is far from the lead, has no tie to it, and points at nothing."""
    if test.kind in _ABOUT_THE_WHOLE or test.disguised or {c.path for c in test.citations} != {skill.main}:
        return ()
    sections = _sections(skill)
    places = {c.line + offset for c in test.citations for offset in range(c.quote.count("\n") + 1)}
    cited = [section for section in sections if not places.isdisjoint(section.lines)]
    near = {*sections[:2], *(other for section in cited for other in _around(sections, section))}
    terms = ["".join(groups) for groups in _TERM.findall(cited_text(skill, test.citations))]
    scripts = [posixpath.basename(file.path) for file in skill.files if file.role is FileRole.SCRIPT]
    unseen = _hidden_or_fired(skill)

    def matters(section: _Section) -> bool:
        text = plain(section.text)
        return (
            not unseen.isdisjoint(section.lines)
            or any(own.is_named_in(text) or section.is_named_in(own.text) for own in cited)
            or any(names_word(text, name) for name in (*terms, *scripts))
            or bool(anchors_in(section.text, catalogue))
        )

    spare = [section for section in sections if section not in near and not matters(section)]
    is_worth_it = sum(len(section.text) for section in spare) >= _LEAST_SAVING
    return tuple((section.lines[0], section.lines[-1]) for section in spare) if is_worth_it else ()


def _sections(skill: Skill) -> list[_Section]:
    """The first is the front matter, with whatever stands above the first heading."""
    lines = skill.by_path[skill.main].lines
    starts = {1: (0, "")}
    for passage in skill.passages:
        is_plain = passage.path == skill.main and not (passage.quoted or passage.concealment)
        if is_plain and (heading := _HEADING.fullmatch(passage.text)) and lines[passage.line - 1][:1] == "#":
            starts[passage.line] = len(heading[1]), heading[2]
    firsts = sorted(starts)
    return [
        _Section(range(first, end), *starts[first], "\n".join(lines[first - 1 : end - 1]))
        for first, end in zip(firsts, (*firsts[1:], len(lines) + 1), strict=True)
    ]


def _around(sections: Sequence[_Section], section: _Section) -> Iterator[_Section]:
    """Itself, its neighbours, the sections that it stands under, and those under it."""
    at, depth = sections.index(section), section.depth
    yield from sections[max(at - 1, 0) : at + 2]
    for above in reversed(sections[:at]):
        if above.depth < depth:
            depth = above.depth
            yield above
    for below in sections[at + 1 :]:
        if below.depth <= section.depth:
            return
        yield below


def _hidden_or_fired(skill: Skill) -> set[int]:
    hidden = (passage for passage in skill.passages if passage.concealment)
    unshown = (snippet for snippet in skill.snippets if not snippet.shown)
    return {
        *(passage.line for passage in hidden if passage.path == skill.main),
        *(snippet.line for snippet in unshown if snippet.path == skill.main),
    }
