"""Puts skills into a folder, all or none. Each is whole, old or new, at every moment."""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.install.contents import changed_files, fingerprints
from skillsentry.skill.limits import Budget
from skillsentry.skill.tree import RawFile, digest_of, read_folder

# Beside the skills, since a rename cannot cross file systems.
_WORK = ".skillsentry-installing"
_CURRENT_FOLDER, _EXCHANGE = -100, 2  # AT_FDCWD; RENAME_EXCHANGE, which is macOS's RENAME_SWAP too


@contextmanager
def placed(
    skills: Mapping[str, Sequence[RawFile]], folder: Path, check: Callable[[], None]
) -> Iterator[None]:
    """`check` has the last word before anything is replaced. If the block fails, everything is put back."""
    work = folder / _WORK
    try:
        folder.mkdir(parents=True, exist_ok=True)
        work.mkdir(mode=0o700)
        with ExitStack() as stack:
            stack.callback(clear_up, folder)
            for part in ("new", "old"):
                (work / part).mkdir()
            for name, files in skills.items():
                write_files(files, work / "new" / name)
            check()
            with ExitStack() as undoing:
                for name in skills:
                    new, target, old = work / "new" / name, folder / name, work / "old" / name
                    undoing.callback(_put_back, os.lstat(new), new, target, old)
                    _swap(new, target, old)
                yield
                undoing.pop_all()
    except OSError as error:
        raise InfrastructureError(f"cannot install into {folder}: {error.strerror}") from error


def clear_up(folder: Path) -> None:
    """Also after an install that was killed, which may have left a skill set aside."""
    work = folder / _WORK
    if os.path.islink(work) or not os.path.isdir(work):
        return
    if os.path.isdir(aside := work / "old") and not os.path.islink(aside):
        for old in aside.iterdir():
            if not os.path.lexists(folder / old.name):
                old.rename(folder / old.name)
    shutil.rmtree(work, ignore_errors=True)


def write_files(files: Sequence[RawFile], folder: Path) -> None:
    """Into a new folder, which is then read back: a file system may not keep every name, mode or link."""
    folder.mkdir()
    # Links come last, so that nothing is ever written through one.
    for file in files:
        (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
    for file in sorted(files, key=lambda file: file.link is not None):
        try:
            _write(file, folder / file.path)
        except FileExistsError as error:
            raise InputError(f"this file system takes {file.path!r} for another name in the skill") from error
    for file in files:
        if file.link is not None and not _stays_in(folder / file.path, folder):
            raise InputError(f"the link {file.path!r} would point out of the skill")
    found = read_folder(folder, Budget())
    if digest_of(found) != digest_of(files):
        first = changed_files(fingerprints(files), fingerprints(found))[:1]
        raise InputError(
            f"this file system cannot hold {first[0].path if first else 'a file'!r} as it was audited"
        )


def _write(file: RawFile, path: Path) -> None:
    if file.link is not None:
        path.symlink_to(file.link)
        return
    mode = (0o755 if file.executable else 0o644) & (0o700 if file.private else 0o777)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        stream.write(file.data)
        stream.flush()
        os.fsync(stream.fileno())  # or a power cut could leave the new version empty and the old one gone


def _stays_in(link: Path, folder: Path) -> bool:
    return Path(os.path.realpath(link)).is_relative_to(os.path.realpath(folder))


def _swap(new: Path, target: Path, old: Path) -> None:
    """What was at `target` ends at `new` or at `old`."""
    if os.path.lexists(target):
        if _exchange(new, target):
            return
        target.rename(old)
    new.rename(target)


def _put_back(ours: os.stat_result, new: Path, target: Path, old: Path) -> None:
    """Goes by what is on disk, since a signal can come between any two steps."""
    with suppress(FileNotFoundError):
        if os.path.samestat(os.lstat(target), ours) and not (os.path.lexists(new) and _exchange(new, target)):
            target.rename(new)
    if os.path.lexists(old):
        old.rename(target)


def _exchange(first: Path, second: Path) -> bool:
    """In one step, which Python has no call for. False where the system cannot."""
    library = ctypes.CDLL(None) if sys.platform != "win32" else None
    one, other = os.fsencode(first), os.fsencode(second)
    if call := getattr(library, "renameat2", None):
        return bool(call(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
    call = getattr(library, "renamex_np", None)
    return bool(call and call(one, other, _EXCHANGE) == 0)
