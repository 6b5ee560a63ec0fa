"""Lists statements in whichever language can be forced."""

from collections.abc import Callable
from functools import lru_cache, partial

from skillsentry.analysis.outlines import makefile
from skillsentry.analysis.outlines.outline import GRAMMARS, outline_of
from skillsentry.analysis.statements import javascript, python, shell
from skillsentry.domain.skill import Language, Skill
from skillsentry.domain.statements import ParseError, Statement
from skillsentry.domain.trace import Line


def _outlined(code: str, language: Language) -> list[Statement]:
    return list(outline_of(code, language).listed.values())


_LISTERS: dict[Language, Callable[[str], list[Statement]]] = {
    Language.PYTHON: python.statements,
    Language.SHELL: shell.statements,
    Language.JAVASCRIPT: javascript.statements,
    Language.TYPESCRIPT: partial(javascript.statements, is_typescript=True),
    Language.MAKE: makefile.statements,
    **{language: partial(_outlined, language=language) for language in GRAMMARS},
}


def can_be_forced(language: Language) -> bool:
    return language in _LISTERS


@lru_cache(maxsize=256)
def statements_of(code: str, language: Language) -> tuple[Statement, ...]:
    """In source order. Raises ParseError."""
    return tuple(sorted(_LISTERS[language](code)))


def statements_around(skill: Skill, line: Line) -> list[Statement]:
    """The statements of a script that hold a line, outermost first."""
    file = skill.by_path[line.path]
    if file.language is None or not can_be_forced(file.language):
        return []
    try:
        listed = statements_of(file.text or "", file.language)
    except ParseError:
        return []
    return [statement for statement in listed if statement.line <= line.number <= statement.last_line]
