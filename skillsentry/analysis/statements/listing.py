"""Lists statements in whichever language can be forced."""

from collections.abc import Callable
from functools import lru_cache, partial

from skillsentry.analysis.statements import javascript, python, shell
from skillsentry.domain.skill import Language, Skill
from skillsentry.domain.statements import ParseError, Statement
from skillsentry.domain.trace import Line

_LISTERS: dict[Language, Callable[[str], list[Statement]]] = {
    Language.PYTHON: python.statements,
    Language.SHELL: shell.statements,
    Language.JAVASCRIPT: javascript.statements,
    Language.TYPESCRIPT: partial(javascript.statements, is_typescript=True),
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
