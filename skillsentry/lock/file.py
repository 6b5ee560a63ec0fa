"""The lock file's format: YAML that people read, review and commit."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator, ConfigDict, StringConstraints, model_validator

from skillsentry.config.decoding import read_text
from skillsentry.config.own_files import prepare_folder, write_whole
from skillsentry.config.yaml_files import StrictModel, parse_yaml
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.lock.location import user_lock

VERSION = 1

_HEADER = "# Kept by `skillsentry install` and `skillsentry approve`. To withdraw an entry, delete it.\n"
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")

_Text = Annotated[str, StringConstraints(min_length=1, pattern=r"^[^\x00]*$")]
_OrEmpty = BeforeValidator(lambda value: value or ())  # what is left when a list's last entry is deleted


class _Entry(StrictModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Installed(_Entry):
    name: _Text
    path: _Text  # from the lock's folder, or from `~`
    source: _Text
    folder: str = ""  # inside the source
    commit: str = ""
    digest: _Text
    verdict: Literal["no-verified-violation", "unresolved"]  # before approvals
    audited: date
    files: dict[str, str]  # only to name what changed: the digest decides whether anything did


class Approval(_Entry):
    skill: _Text
    where: str = ""
    what: str = ""
    reason: _Text
    approved: date
    expires: date | None = None
    item: _Text
    content: _Text

    @property
    def key(self) -> tuple[str, str, str]:
        return self.skill, self.item, self.content


class Lock(_Entry):
    version: int = VERSION
    skills: Annotated[tuple[Installed, ...], _OrEmpty] = ()
    approvals: Annotated[tuple[Approval, ...], _OrEmpty] = ()
    trusted: Annotated[tuple[_Text, ...], _OrEmpty] = ()  # projects' lock files; only the user's own says

    @model_validator(mode="before")
    @classmethod
    def _of_this_version(cls, fields: object) -> object:
        """First, since a later version's keys are unknown too."""
        if isinstance(fields, dict) and str(fields.get("version", VERSION)) != str(VERSION):
            raise ValueError(f"this release reads version {VERSION}, not {fields['version']}")
        return fields


def read_lock(path: Path) -> Lock:
    """One that does not exist yet is empty."""
    if not os.path.lexists(path):
        return Lock()
    if not os.path.isfile(path):
        raise InputError(f"{path} is not a file")
    return parse_lock(read_text(path), str(path))


def parse_lock(text: str, source: str) -> Lock:
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        line = text.count("\n", 0, conflict.start()) + 1
        raise InputError(f"{source}, line {line}: settle the merge conflict; both sides' entries can stay")
    return parse_yaml(text, Lock, source)


def write_lock(path: Path, lock: Lock) -> None:
    """Only over a file that `read_lock` has accepted. Sorted, so that additions seldom conflict."""
    ordered = Lock(
        skills=tuple(sorted(lock.skills, key=lambda skill: skill.path)),
        approvals=tuple(sorted(lock.approvals, key=lambda one: (one.skill, one.where, one.item))),
        trusted=tuple(sorted(set(lock.trusted))),
    )
    fields = {"version": VERSION, **ordered.model_dump(mode="python", exclude_defaults=True)}
    text = yaml.dump(fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)
    prepare_folder(path.parent)
    write_whole(path, _HEADER + _BEYOND_ASCII.sub(_escaped_if_hidden, text))


@contextmanager
def exclusively() -> Iterator[None]:
    """Keeps two commands of one user from each dropping what the other wrote."""
    from filelock import FileLock

    turn = FileLock(user_lock().with_name(".turn"))
    try:
        turn.acquire()
    except OSError as error:
        raise InfrastructureError(f"cannot write {turn.lock_file}: {error.strerror}") from error
    try:
        yield
    finally:
        turn.release()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')


def _escaped_if_hidden(match: re.Match[str]) -> str:
    """A skill's text is quoted here, and must not hide or reorder what a reviewer of the file sees."""
    return match[0] if match[0].isprintable() else ascii(match[0])[1:-1]
