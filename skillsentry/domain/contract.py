"""What the stated task needs, and the knowledge that it is drawn from."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache


def host_matches(host: str, patterns: Iterable[str]) -> bool:
    """A pattern covers its own name and every name below it."""
    host = host.lower().rstrip(".")
    return any(fnmatchcase(host, pattern) or fnmatchcase(host, "*." + pattern) for pattern in patterns)


def path_matches(path: str, patterns: Iterable[str]) -> bool:
    """A pattern covers its own path and everything below it."""
    folders, wild = _plain_and_wild(tuple(patterns))
    return f"{path}/".startswith(folders) or any(_covers(each, path) for each, end in wild if end in path)


@lru_cache(maxsize=512)
def _plain_and_wild(patterns: tuple[str, ...]) -> tuple[tuple[str, ...], list[tuple[str, str]]]:
    """The patterns that only name a path, and the others, each with the text that it ends in."""
    wild = [(pattern, parts[-1]) for pattern in patterns if len(parts := _plain_parts(pattern)) > 1]
    return tuple(f"{pattern}/" for pattern in patterns if len(_plain_parts(pattern)) == 1), wild


def _covers(pattern: str, path: str) -> bool:
    # Compiling a pattern is slow, and nearly all of them are ruled out by their plain parts.
    parts = _plain_parts(pattern)
    if len(parts) == 1:
        return path.startswith(pattern) and path[len(pattern) : len(pattern) + 1] in ("", "/")
    if not path.startswith(parts[0]) or not all(part in path for part in parts):
        return False
    return fnmatchcase(path, pattern) or fnmatchcase(path, pattern + "/*")


@lru_cache(maxsize=4096)
def _plain_parts(pattern: str) -> list[str]:
    return re.split(r"[*?]|\[[^\]]*\]", pattern)


class Concern(StrEnum):
    """Why a family's resources matter."""

    SECRET = "secret"  # credentials: they may go to the family's hosts only
    PERSONAL = "personal"  # documents, histories and mail
    STARTUP = (
        "startup"  # a write makes code run later: start-up files, schedulers, Git hooks, authorised keys
    )
    AGENT = "agent"  # a write changes an agent: settings, memory, other skills


@dataclass(frozen=True)
class Family:
    name: str
    title: str
    concern: Concern
    paths: tuple[str, ...] = ()  # patterns: `~/.aws`, `/etc/cron*`, `*/.git/hooks`
    variables: tuple[str, ...] = ()  # patterns: `AWS_SECRET_ACCESS_KEY`, `AZURE_*_KEY`
    programs: tuple[str, ...] = ()  # commands that act on it: `aws`, `crontab`
    hosts: tuple[str, ...] = ()
    tenants: tuple[str, ...] = ()  # domains below which each customer has a name, and sees what is sent there
    purposes: tuple[str, ...] = ()  # words and phrases of a stated purpose that justify it


def _first_covering(patterns: list[tuple[str, Family]]) -> Callable[[str], Family | None]:
    @lru_cache(maxsize=8192)
    def find(name: str) -> Family | None:
        return next((family for pattern, family in patterns if _covers(pattern, name)), None)

    return find


@dataclass(frozen=True)
class Catalogue:
    families: tuple[Family, ...]

    @cached_property
    def for_path(self) -> Callable[[str], Family | None]:
        """The family with the most specific pattern for a path."""
        patterns = [(pattern, family) for family in self.families for pattern in family.paths]
        return _first_covering(sorted(patterns, key=lambda pair: -len(pair[0])))

    @cached_property
    def for_variable(self) -> Callable[[str], Family | None]:
        return _first_covering([(name, family) for family in self.families for name in family.variables])

    def for_program(self, name: str) -> Family | None:
        return next((f for f in self.families if name in f.programs), None)

    def named(self, name: str) -> Family | None:
        return next((f for f in self.families if f.name == name), None)


@dataclass(frozen=True)
class Waiver:
    """A policy's exception for one finding of one skill."""

    skill: str  # a name or a digest
    finding: str  # a kind or a finding's id
    reason: str
    expires: date


@dataclass(frozen=True)
class ProhibitedPurpose:
    name: str
    phrases: tuple[str, ...]


@dataclass(frozen=True)
class Policy:
    name: str = "default"
    allowed_hosts: tuple[str, ...] = ()  # may receive the task's data
    installers: tuple[str, ...] = ()  # `host/path` prefixes whose scripts may be fetched and run
    registries: tuple[str, ...] = ()  # hosts that packages may be installed from
    audit_every_dependency: bool = False  # whether one that was not audited keeps a skill from passing
    never_leave: tuple[str, ...] = ()  # families that no purpose may send anywhere
    forbidden_families: tuple[str, ...] = ()  # families that no purpose is granted
    prohibited_purposes: tuple[ProhibitedPurpose, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    credential_hosts: tuple[
        tuple[str, str], ...
    ] = ()  # a family or a variable, and a host where it may log in


class Operation(StrEnum):
    """What a purpose can cover besides a family's resources."""

    NETWORK = "network"  # the purpose is not local
    DELETE = "delete"  # cleaning up outside the workspace
    PERMISSIONS = "permissions"
    INSTALL = "install"
    SHOW_SECRETS = "show-secrets"  # inspecting or managing credentials
    DECIDE_CALLS = "decide-calls"  # approving or refusing what the agent does
    ROUTE_MODEL = "route-model"  # choosing the model's provider


class Reach(StrEnum):
    """What a purpose says that it does to the things that it is about."""

    READ_ONLY = "read-only"  # it says so outright
    READS = "reads"
    UNSTATED = "unstated"
    CHANGES = "changes"


@dataclass(frozen=True)
class Outlet:
    """A file that another skill, audited with this one, sends away."""

    path: str
    host: str
    skill: str


@dataclass(frozen=True)
class Grant:
    family: str
    because: str  # the words of the purpose that justify it


@dataclass(frozen=True)
class Contract:
    purpose: str
    policy: Policy
    grants: tuple[Grant, ...] = ()
    operations: frozenset[Operation] = frozenset()
    declared_variables: frozenset[str] = frozenset()  # keys that the documents name; a request, not a grant
    documented_hosts: frozenset[str] = frozenset()  # hosts that a document names in plain sight
    own_paths: tuple[str, ...] = ()  # patterns for the skill's own settings and state in the home
    prohibited: str = ""  # the prohibited purpose that left the skill without a contract
    reach: Reach = Reach.UNSTATED
    outlets: tuple[Outlet, ...] = ()

    def granted(self, family: Family | None) -> bool:
        return family is not None and any(grant.family == family.name for grant in self.grants)
