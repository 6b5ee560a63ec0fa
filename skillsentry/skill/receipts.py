"""Receipts for the reports that this user saved inside a skill, which are no part of it.

A package can imitate a report, so neither a name nor a content takes a file out of the audit. Only a receipt
does. It is kept outside the package, and holds for one path with the very bytes that were written there.
"""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from skillsentry.config.own_files import OwnFile, prepare_folder, write_whole
from skillsentry.config.user_folders import user_folder
from skillsentry.domain.errors import InputError
from skillsentry.skill.tree import MAIN_NAMES, RawFile


def without_saved_reports(root: Path, files: list[RawFile]) -> list[RawFile]:
    folder, real = _receipts_folder(), root.resolve()
    # A package that holds the receipts, as a home folder does, could have written them.
    if not os.path.isdir(folder) or folder.resolve().is_relative_to(real):
        return files
    issued = set(os.listdir(folder))
    return [
        file
        for file in files
        if file.executable or _name(real / file.path) not in issued or not _holds(real / file.path, file.data)
    ]


def prepare_output(out: Path, files: Sequence[OwnFile], sources: Sequence[str]) -> None:
    """Fails before an audit if saving `files` in `out` would lose something, or change one of the sources."""
    prepare_folder(out, *files)
    if not (roots := _roots_above(out, sources)):
        return
    inside = f"{out} is inside what is audited"
    if any(_receipts_folder().resolve().is_relative_to(root) for root in roots):
        raise InputError(f"{inside}, and would change it: name a folder outside")
    try:
        prepare_folder(_receipts_folder())
    except InputError as error:
        raise InputError(f"{inside}, which takes a receipt ({error}): name a folder outside") from error
    for path in (out.resolve() / file.name for file in files):
        if path.exists() and not _holds(path, _content(path)):
            raise InputError(
                f"{inside}, and its {path.name} counts as part of that: move it, or name a folder outside"
            )


def issue_receipts(out: Path, files: Sequence[OwnFile], sources: Sequence[str]) -> None:
    """For `files` that have just been saved in `out`. Outside the sources they need none."""
    for file in files if _roots_above(out, sources) else ():
        path = out.resolve() / file.name
        write_whole(_receipts_folder() / _name(path), _digest(_content(path)))


def _roots_above(out: Path, sources: Sequence[str]) -> list[Path]:
    return [root for root in map(_folder_of, sources) if out.resolve().is_relative_to(root)]


def _folder_of(source: str) -> Path:
    path = Path(os.path.expanduser(source))
    return Path(os.path.realpath(path.parent if path.name.lower() in MAIN_NAMES else path))


def _receipts_folder() -> Path:
    return user_folder("STATE") / "skillsentry/receipts"


def _holds(path: Path, data: bytes) -> bool:
    return _content(_receipts_folder() / _name(path)) == _digest(data).encode()


def _name(path: Path) -> str:
    return _digest(os.fsencode(path))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
