"""Where a package would come from, and what the policy makes of that."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from skillsentry.dependencies.managers import managers
from skillsentry.dependencies.specifiers import host_of
from skillsentry.domain.contract import Policy, host_matches
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.dependencies import Dependency, Requirement, State
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.world import USER_HOST
from skillsentry.skill.addresses import split_address

_MOST_NAMED = 5


def from_elsewhere(
    requirement: Requirement, policy: Policy, is_installer: Callable[[str], bool]
) -> Dependency | None:
    """None for what a listed registry serves by name. Nothing else is ever fetched."""

    def is_listed(address: str) -> bool:
        host = host_of(address)
        is_separate = host in managers().of(requirement.registry).separate and host not in policy.registries
        return (host_matches(host, policy.registries) and not is_separate) or is_installer(_as_url(address))

    sources = [source for source in (requirement.address, *requirement.indexes) if source]
    unlisted = [source for source in sources if not is_listed(source) and not _is_a_blank(source)]
    if not (unlisted or requirement.address):
        return None
    source = split_address((unlisted or sources)[0]).public
    origin = (source if requirement.name and requirement.address else host_of(source)) or "a repository"
    if unlisted:
        state, detail = State.UNLISTED_SOURCE, f"from {origin}, which the policy does not list"
    else:
        state, detail = State.OTHER_SOURCE, _other_source(origin)
    name = requirement.name or source
    return Dependency(
        requirement.registry, name, state, requirement.place, wanted=requirement.wanted, detail=detail
    )


def excused(
    package: Dependency, requirements: Sequence[Requirement], programs: Sequence[str]
) -> Dependency | None:
    """That the user's registry lacks a name may mean nothing. None if no package is meant at all."""
    if package.state is not State.MISSING or package.needed_by:
        return package
    own = [
        each for each in requirements if each.registry is package.registry and each.name in ("", package.name)
    ]
    is_a_program = package.name in programs and all(each.is_run for each in own if each.name)
    if is_a_program or any(fnmatchcase(package.name, blank) for blank in managers().blanks):
        return None
    hosts = (host_of(index) for each in own for index in each.indexes)
    other = next((host for host in hosts if host not in managers().of(package.registry).public), "")
    return replace(package, state=State.OTHER_SOURCE, detail=_other_source(other)) if other else package


def dependency_gaps(skill: Skill, dependencies: Iterable[Dependency], policy: Policy) -> Iterator[Gap]:
    """One for a line of a document, or for a whole manifest, since an approval covers what a gap is about."""
    groups: dict[tuple[str, int, GapReason], list[Dependency]] = {}
    for each in dependencies:
        if each.state.is_fetched_code or (policy.audit_every_dependency and each.state is not State.AUDITED):
            file = skill.by_path[each.place.path]
            has_lines = file.role is FileRole.SCRIPT or any(s.path == file.path for s in skill.snippets)
            reason = GapReason.ELSEWHERE if each.state.is_fetched_code else GapReason.NOT_AUDITED
            groups.setdefault((file.path, each.place.number * has_lines, reason), []).append(each)
    for (path, line, reason), group in groups.items():
        names: dict[str, dict[str, None]] = {}
        for each in group:
            label = f"{each.label} for {each.needed_by}" if each.needed_by else each.label
            names.setdefault(each.detail, {})[label] = None
        said = [f"{_listed(list(labels))} ({detail})" for detail, labels in names.items()]
        yield Gap(path, reason, f"It installs {_listed(said, '; ')}.", line=line)


def _other_source(origin: str) -> str:
    return f"from {origin}, which is none of your own registries"


def _listed(parts: Sequence[str], joint: str = ", ") -> str:
    return joint.join(parts[:_MOST_NAMED]) + (
        f" and {len(parts) - _MOST_NAMED} more" * (len(parts) > _MOST_NAMED)
    )


def _as_url(address: str) -> str:
    """A policy lists a repository by its plain address, whatever revision is wanted."""
    return re.sub(
        r"(\.git)?([@#][^/]*)?$",
        "",
        re.sub(r"^\w+\+|(?<=://)git@", "", address).replace("github:", "github.com/"),
    )


def _is_a_blank(address: str) -> bool:
    """What the user fills in, and what a variable holds, is known only once it runs."""
    return (
        "$" in address.partition("://")[2].partition("/")[0]
        or "$BLANK" in address
        or host_of(address) == USER_HOST
    )
