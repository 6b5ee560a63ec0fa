"""The PyPI and npm packages that a skill would install."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from skillsentry.domain.trace import Line

INSTALLER = "RUNTIME_PACKAGES= python3 -m _runtime.installing"  # the box's command


class Registry(StrEnum):
    PYPI = "PyPI"
    NPM = "npm"


@dataclass(frozen=True)
class Requirement:
    """What one line asks for. Without a name, it only says where packages come from."""

    registry: Registry
    name: str = ""
    wanted: str = ""  # as in `[socks]>=2` or `^1.2`
    address: str = ""  # the URL or repository that it comes from, in place of a registry
    indexes: tuple[str, ...] = ()  # the registries that the skill chose for it
    alias: str = ""  # the name that npm installs it under
    is_run: bool = field(default=False, compare=False)  # `npx` prefers a program that is installed already
    group: str = field(default="", compare=False)  # those of one group are installed together
    place: Line = field(default=Line("", 0), compare=False)


class State(StrEnum):
    AUDITED = "audited"
    OFFLINE = "offline"
    UNREACHABLE = "unreachable"
    OVER_CAP = "over-cap"
    UNUSABLE = "unusable"  # no release fits the box, or it does not build or load there
    OTHER_SOURCE = "other-source"  # one that the policy lists
    UNLISTED_SOURCE = "unlisted-source"
    MISSING = "missing"

    @property
    def is_fetched_code(self) -> bool:
        """Whether a stranger decides what it is."""
        return self in (State.UNLISTED_SOURCE, State.MISSING)


@dataclass(frozen=True)
class Dependency:
    """A package, and what became of it. One with a digest was fetched."""

    registry: Registry
    name: str
    state: State
    place: Line  # of the requirement that leads to it
    version: str = ""
    wanted: str = ""
    detail: str = ""  # why it was not audited, as in "the audit was offline"
    needed_by: str = ""  # empty when the skill itself asks for it
    alias: str = ""
    file: str = ""  # the archive's name
    digest: str = ""  # as in `sha256:…`
    needs: tuple[tuple[str, str], ...] = ()  # by the name that it knows each under, the other's key
    builds_with: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Also its folder's name in the box."""
        return f"{self.registry.lower()}-{self.name.replace('/', '+')}@{self.version}"

    @property
    def label(self) -> str:
        return f"{self.name} {self.version}".strip()


def label_of(key: str) -> str:
    name, _, version = key.partition("-")[2].rpartition("@")
    return f"{name.replace('+', '/')} {version}"


def closure(keys: Iterable[str], fetched: Mapping[str, Dependency], with_tools: bool = False) -> list[str]:
    """The packages with all that they need, each after what it needs."""
    order: list[str] = []
    seen: set[str] = set()
    pending = [(key, False) for key in reversed(list(keys))]
    while pending:
        key, is_ready = pending.pop()
        if is_ready:
            order.append(key)
        elif key in fetched and key not in seen:
            seen.add(key)
            others = [*fetched[key].builds_with * with_tools, *(other for _, other in fetched[key].needs)]
            pending += [(key, True), *((other, False) for other in reversed(others))]
    return order
