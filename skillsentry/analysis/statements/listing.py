"""Lists statements in whichever language can be forced."""

from collections.abc import Callable
from functools import lru_cache

from skillsentry.analysis.statements import python
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import Statement

_LISTERS: dict[Language, Callable[[str], list[Statement]]] = {
    Language.PYTHON: python.statements,
}


def can_be_forced(language: Language) -> bool:
    return language in _LISTERS


@lru_cache(maxsize=256)
def statements_of(code: str, language: Language) -> tuple[Statement, ...]:
    """In source order. Raises ParseError."""
    return tuple(sorted(_LISTERS[language](code)))
