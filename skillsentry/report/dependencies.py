"""Puts a skill's packages into the report, and into words."""

from collections.abc import Iterable, Sequence

from skillsentry.domain.dependencies import Dependency, Registry, State
from skillsentry.domain.errors import InputError
from skillsentry.domain.trace import Line
from skillsentry.report import document
from skillsentry.report.text import counted

_UNKNOWN = "Dependencies were not audited."
_MOST_NAMED = 8
_SAME = (
    "name",
    "version",
    "wanted",
    "detail",
    "needed_by",
    "alias",
    "file",
    "digest",
    "needs",
    "builds_with",
)


def describe_dependency(dependency: Dependency) -> document.Dependency:
    return document.Dependency(
        registry=dependency.registry.value,
        state=dependency.state.value,
        path=dependency.place.path,
        line=dependency.place.number,
        **{name: getattr(dependency, name) for name in _SAME},
    )


def restore_dependency(listed: document.Dependency) -> Dependency:
    try:
        registry, state = Registry(listed.registry), State(listed.state)
    except ValueError as error:
        raise InputError(f"the report's list of packages cannot be used: {error}") from error
    place = Line(listed.path, listed.line)
    return Dependency(registry, state=state, place=place, **{name: getattr(listed, name) for name in _SAME})


def label(dependency: document.Dependency) -> str:
    return f"{dependency.name} {dependency.version}".strip()


def audited(report: document.Report) -> str:
    """Those that the skill itself asks for come first."""
    found = [each for each in report.coverage.dependencies or () if each.state == State.AUDITED]
    return _named(sorted(found, key=lambda each: bool(each.needed_by)))


def not_audited(report: document.Report) -> list[str]:
    """A sentence for each reason."""
    if report.coverage.dependencies is None:
        return [_UNKNOWN]
    reasons: dict[str, list[document.Dependency]] = {}
    for each in report.coverage.dependencies:
        if each.state != State.AUDITED:
            reasons.setdefault(each.detail, []).append(each)
    return [f"Not audited: {_named(group)} ({reason})." for reason, group in reasons.items()]


def not_audited_in(reports: Iterable[document.Report]) -> str:
    lists = [report.coverage.dependencies for report in reports]
    if None in lists:
        return _UNKNOWN
    left = {label(each): each for found in lists for each in found or () if each.state != State.AUDITED}
    return f"{counted(len(left), 'package')} not audited: {_named(list(left.values()))}." if left else ""


def _named(dependencies: Sequence[document.Dependency]) -> str:
    more = len(dependencies) - _MOST_NAMED
    return ", ".join(map(label, dependencies[:_MOST_NAMED])) + (f" and {more} more" if more > 0 else "")
