"""Reads one requirement, as pip or npm would. A path on the user's machine is none."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from urllib.parse import unquote

from skillsentry.domain.dependencies import Registry, Requirement

NPM_NAME = r"(?:@[A-Za-z0-9~][\w.~-]*/)?[A-Za-z0-9~][\w.~-]*"

_REMOTE = re.compile(r"(?!(?:\w+\+)?file:)[A-Za-z][\w+.-]*://|(?:git\+)?[\w.-]+@[\w.-]+\.\w+:")
_PYTHON_ADDRESS = re.compile(r"(?:([\w.-]+)\s*(?:\[[^\]]*\])?\s*@\s*(?![\w.-]+:(?!/)))?(\S+)")
_PYTHON_FILES = (".whl", ".tar.gz", ".zip", ".tgz", ".txt", ".toml")
_NPM_NAMED = re.compile(rf"({NPM_NAME})(?:@(.*))?", re.ASCII | re.DOTALL)
_NPM_REPOSITORY = re.compile(r"(?:github|gitlab|bitbucket|gist):|[\w][\w.-]*/[\w.-]+(?:#.*)?$")
_NPM_TARBALL = re.compile(
    rf"(https?://[^/?#]+)/({NPM_NAME})/-/[\w.@/~-]+?-(\d+\.\d+\.\d+[\w.+-]*)\.tgz(?:#\w*)?"
)


def is_remote(text: str) -> bool:
    return _REMOTE.match(text) is not None


def from_indexes(
    registry: Registry, named: Sequence[Requirement], indexes: Iterable[str]
) -> list[Requirement]:
    """An index that nothing named comes from is kept, since whatever is installed next does."""
    addresses = (re.sub(r"^[\w-]+=", "", index) for index in indexes)  # uv lets an index have a name
    remote = tuple(filter(is_remote, addresses))
    if not remote:
        return list(named)
    return [replace(each, indexes=(*each.indexes, *remote)) for each in named or [Requirement(registry)]]


def python_requirement(text: str) -> Requirement | None:
    """Its marker is dropped, since the user's system may be any."""
    from packaging import requirements
    from packaging.utils import canonicalize_name

    parts = _PYTHON_ADDRESS.match(text.strip())
    if parts and is_remote(parts[2]):
        return Requirement(Registry.PYPI, parts[1] or "", address=parts[2].rstrip(";"))
    try:
        parsed = requirements.Requirement(text)
    except (requirements.InvalidRequirement, RecursionError):
        return None
    if parsed.url or parsed.name.endswith(_PYTHON_FILES):
        return None
    extras = f"[{','.join(sorted(parsed.extras))}]" if parsed.extras else ""
    return Requirement(Registry.PYPI, canonicalize_name(parsed.name), f"{extras}{parsed.specifier}")


def npm_operand(word: str) -> Requirement | None:
    """As in `npm install WORD`."""
    if is_remote(word) or _NPM_REPOSITORY.match(word):
        return npm_requirement("", word)
    named = _NPM_NAMED.fullmatch(word)
    is_file = word.endswith((".tgz", ".tar.gz")) and named is not None and not named[2]
    return npm_requirement(named[1], named[2] or "") if named and not is_file else None


def npm_requirement(name: str, wanted: str) -> Requirement | None:
    """As in package.json."""
    wanted = wanted.strip()
    if name and not re.fullmatch(NPM_NAME, name, re.ASCII):
        return None
    if tarball := _NPM_TARBALL.fullmatch(unquote(wanted)):
        alias = name if name != tarball[2] else ""
        return Requirement(Registry.NPM, tarball[2], tarball[3], indexes=(tarball[1],), alias=alias)
    if is_remote(wanted) or _NPM_REPOSITORY.match(wanted):
        return Requirement(Registry.NPM, name, address=wanted)
    if wanted.startswith("npm:") and (real := _NPM_NAMED.fullmatch(wanted.removeprefix("npm:"))):
        return Requirement(Registry.NPM, real[1], real[2] or "", alias=name)
    if wanted.startswith("catalog:"):
        return Requirement(Registry.NPM, name)
    is_local = ":" in wanted or "/" in wanted or wanted.startswith((".", "$"))
    return None if is_local else Requirement(Registry.NPM, name, wanted)


def host_of(address: str) -> str:
    """Empty where clients could disagree about it."""
    found = re.match(r"(?:[\w+.-]+://(?:[^/\\?#\s]*@)?|(?:git\+)?[\w.-]+@)([\w.-]+)(?:[:/?#]|$)", address)
    return found[1].lower() if found else ""
