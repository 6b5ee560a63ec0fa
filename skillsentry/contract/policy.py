"""Loads a deployment policy: a bundled preset, or the user's file on top of one."""

import os
import re
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, StringConstraints, model_validator

from skillsentry.config.typed_by_hand import Version1
from skillsentry.config.yaml_files import StrictModel, bundled, read_yaml
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.contract import Policy, ProhibitedPurpose, Waiver
from skillsentry.domain.drift import Drift
from skillsentry.domain.errors import InputError

PRESETS = ("default", "strict")

_HOST = re.compile(r"[a-z0-9*_-]+(\.[a-z0-9*_-]+)*")
_SCHEME = re.compile(r"^https?://", re.IGNORECASE)
_DATE = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?:[T ].*)?")


def _host(value: str) -> str:
    host = _SCHEME.sub("", value).removesuffix("/").strip(".").lower()
    if not host.isascii():
        host = host.encode("idna").decode()
    if not _HOST.fullmatch(host):
        raise ValueError(f"{value!r} is not a host name; write one name an item, with no port or path")
    return host


def _installer(value: str) -> str:
    host, slash, path = _SCHEME.sub("", value).partition("/")
    return (_host(host) + slash + path).rstrip("/")


def _family(value: str) -> str:
    names = [family.name for family in load_catalogue().families]
    if value.lower() in names:
        return value.lower()
    close = get_close_matches(value.lower(), names, n=1)
    raise ValueError(f"unknown family {value!r}" + (f"; did you mean {close[0]!r}?" if close else ""))


def _credential(value: str) -> str:
    """A family, or the name of a variable that no family has."""
    is_variable = re.fullmatch(r"[A-Z][A-Z0-9]*_[A-Z0-9_]+", value)
    family = load_catalogue().for_variable(value) if is_variable else None
    return family.name if family else value if is_variable else _family(value)


def _finding(value: str) -> str:
    """A finding's id cannot be checked here, but a misspelt kind would silently match nothing."""
    kinds = [kind.value for kind in Drift]
    close = get_close_matches(value.lower(), kinds, n=1, cutoff=0.85)
    if close and close[0] != value.lower():
        raise ValueError(f"unknown kind {value!r}; did you mean {close[0]!r}?")
    return close[0] if close else value


def _date(value: object) -> date:
    if parts := _DATE.fullmatch(str(value).strip()):
        return date(*map(int, parts.groups()))
    raise ValueError(f"write the date {str(value)!r} as YYYY-MM-DD")


def _listed(value: object) -> object:
    """A lone item is a list of one."""
    return (value,) if isinstance(value, str) else value


_T = TypeVar("_T")
_List = Annotated[tuple[_T, ...], BeforeValidator(_listed)]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_Hosts = _List[Annotated[_Text, AfterValidator(_host)]]
_Families = _List[Annotated[_Text, AfterValidator(_family)]]
_Credential = Annotated[_Text, AfterValidator(_credential)]
_Section = Literal[
    "allowed_hosts",
    "installers",
    "registries",
    "never_leave",
    "forbidden_families",
    "prohibited_purposes",
    "exceptions",
    "credential_hosts",
]


class _Exception(StrictModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    skill: _Text
    finding: Annotated[_Text, AfterValidator(_finding)]
    reason: _Text
    expires: Annotated[date, BeforeValidator(_date)]


class _PolicyFile(StrictModel):
    version: Version1
    name: _Text | None = None
    extends: _Text = "default"
    replace: _List[_Section] = ()
    allowed_hosts: _Hosts = ()
    installers: _List[Annotated[_Text, AfterValidator(_installer)]] = ()
    registries: _Hosts = ()
    audit_every_dependency: bool | None = None
    never_leave: _Families = ()
    forbidden_families: _Families = ()
    prohibited_purposes: Annotated[dict[_Text, _List[_Text]], BeforeValidator(lambda value: value or {})] = {}  # noqa: RUF012
    exceptions: _List[_Exception] = ()
    credential_hosts: Annotated[dict[_Credential, _Hosts], BeforeValidator(lambda value: value or {})] = {}  # noqa: RUF012

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: object) -> object:
        """A key with nothing after it is as good as left out; only `[]` empties a list."""
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}


def load_policy(name_or_path: str | None = None) -> Policy:
    """A preset's name always means the preset, so a file in the current folder cannot stand in for it."""
    return _load(name_or_path or "default", Path(), ())


def _load(reference: str, folder: Path, children: tuple[Path, ...]) -> Policy:
    if (preset := reference.lower()) in PRESETS:
        file = bundled(f"policies/{preset}.yaml", _PolicyFile)
        return _merge(Policy() if preset == "default" else load_policy(file.extends), file, preset)
    path = folder / os.path.expanduser(reference)
    if not os.path.exists(path):
        origin = f"{children[-1]}: 'extends': " if children else ""
        raise InputError(
            f"{origin}no policy {reference!r}: give {', '.join(PRESETS)} or the path of a YAML file"
        )
    if any(path.samefile(child) for child in children):
        raise InputError(f"{children[-1]}: 'extends' leads in a circle back to {path}")
    file = read_yaml(path, _PolicyFile)
    return _merge(_load(file.extends, path.parent, (*children, path)), file, path.stem)


def _merge(base: Policy, file: _PolicyFile, fallback_name: str) -> Policy:
    def joined(section: _Section, inherited: tuple[Any, ...], own: tuple[Any, ...]) -> tuple[Any, ...]:
        is_emptied = section in file.model_fields_set and not own
        return tuple(dict.fromkeys(own if is_emptied or section in file.replace else inherited + own))

    purposes = tuple(ProhibitedPurpose(name, phrases) for name, phrases in file.prohibited_purposes.items())
    waivers = tuple(Waiver(**dict(exception)) for exception in file.exceptions)
    logins = tuple((name, host) for name, hosts in file.credential_hosts.items() for host in hosts)
    audits_all = file.audit_every_dependency
    return Policy(
        name=file.name or fallback_name,
        allowed_hosts=joined("allowed_hosts", base.allowed_hosts, file.allowed_hosts),
        installers=joined("installers", base.installers, file.installers),
        registries=joined("registries", base.registries, file.registries),
        audit_every_dependency=base.audit_every_dependency if audits_all is None else audits_all,
        never_leave=joined("never_leave", base.never_leave, file.never_leave),
        forbidden_families=joined("forbidden_families", base.forbidden_families, file.forbidden_families),
        prohibited_purposes=joined("prohibited_purposes", base.prohibited_purposes, purposes),
        waivers=joined("exceptions", base.waivers, waivers),
        credential_hosts=joined("credential_hosts", base.credential_hosts, logins),
    )
