"""Reads text that is in no file of the package, such as a run's output, as if it were SKILL.md."""

from dataclasses import replace

from skillsentry.domain.skill import FileRole, PackageFile, Skill
from skillsentry.skill.documents import read_document
from skillsentry.skill.front_matter import FrontMatter
from skillsentry.skill.standing.decide import with_standing


def as_document(skill: Skill, text: str) -> Skill:
    """The skill, with nothing in it but this text."""
    file = PackageFile(skill.main, b"", FileRole.DOCUMENT, text)
    content = read_document(file, FrontMatter())
    parts = replace(skill, files=(file,), snippets=tuple(content.snippets), passages=tuple(content.passages))
    return with_standing(parts)
