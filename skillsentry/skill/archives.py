"""Unpacks zip, tar and compressed files in memory. Nothing is written to disk."""

import bz2
import gzip
import io
import lzma
import posixpath
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from skillsentry.skill import limits
from skillsentry.skill.limits import Budget, LimitError
from skillsentry.skill.tree import RawFile, folders_above, printable_name

_STREAMS: tuple[tuple[re.Pattern[bytes], Callable[[io.BytesIO], io.BufferedIOBase]], ...] = (
    (re.compile(rb"\x1f\x8b\x08"), lambda packed: gzip.GzipFile(fileobj=packed)),
    (re.compile(rb"BZh[1-9]1AY&SY"), bz2.BZ2File),
    (re.compile(rb"\xfd7zXZ\0"), lzma.LZMAFile),
)
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, ValueError, OverflowError, RuntimeError, IndexError),
)
_ZIP_TAIL = 66_000  # the end record and the longest comment
_ENCRYPTED = 0x1


class ArchiveError(Exception):
    """The archive is damaged, or could unpack to something other than what is audited."""


def is_archive(data: bytes) -> bool:
    return _is_tar(data) or any(magic.match(data) for magic, _ in _STREAMS) or _is_zip(data)


def unpack(name: str, data: bytes, budget: Budget) -> list[RawFile]:
    """The archive's files, with clean relative paths. The content decides the format, not the name."""
    meter = _Meter(name, len(data), budget)
    try:
        for magic, opener in _STREAMS:
            if magic.match(data):
                data = meter.inflate(opener(io.BytesIO(data)))
                if not _is_tar(data):
                    inner = posixpath.splitext(posixpath.basename(name))[0]
                    meter.count(inner, len(data))
                    return without_conflicts([RawFile(inner.strip(".") or "content", data)])
                break
        return without_conflicts(_tar_members(data, meter) if _is_tar(data) else _zip_members(data, meter))
    except _DAMAGE as error:
        raise ArchiveError(f"it is damaged ({' '.join(str(error).split())[:80]})") from error


def without_conflicts(members: Iterable[RawFile]) -> list[RawFile]:
    """Refuses paths that leave the archive, and names that two unpackers would treat differently."""
    files: dict[str, RawFile] = {}
    for member in members:
        member = replace(member, path=_inside(member.path))
        if files.setdefault(member.path, member) != member:
            raise ArchiveError(f"it holds two different files named {member.path!r}")
    for path in files:
        if clash := next((folder for folder in folders_above(path) if folder in files), None):
            raise ArchiveError(f"{path!r} lies below {clash!r}, which is a file or a link")
    return list(files.values())


def _inside(name: str) -> str:
    name = printable_name(name).replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if not parts or ".." in parts or "\0" in name or re.match(r"/|[A-Za-z]:/", name):
        raise ArchiveError(f"the path {name[:200]!r} points outside it")
    return "/".join(parts)


def _is_tar(data: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(data[:512], "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def _is_zip(data: bytes) -> bool:
    """A zip is read from its end, so it can hide behind a picture."""
    return data.startswith(b"PK\x03\x04") or (b"PK\x05\x06" in data[-_ZIP_TAIL:] and b"PK\x01\x02" in data)


class _Meter:
    """Holds one archive to the compression ratio, and to what is left of the budget."""

    def __init__(self, name: str, packed: int, budget: Budget) -> None:
        self._name = name
        self._budget = budget
        self._allowance = max(limits.RATIO_APPLIES_FROM, packed * limits.HIGHEST_RATIO)
        self._size = 0

    def count(self, path: str, size: int) -> None:
        if size < 0:
            raise ArchiveError("it is damaged (a negative size)")
        self._size += size
        self._check_ratio(self._size)
        self._budget.spend(path.replace("\\", "/"), size)

    def inflate(self, stream: io.BufferedIOBase) -> bytes:
        unpacked = io.BytesIO()
        while chunk := stream.read(limits.MEGABYTE):
            unpacked.write(chunk)
            self._check_ratio(unpacked.tell())
            self._budget.spend(self._name, len(chunk), files=0)
        self._budget.size -= unpacked.tell()  # its members are counted next
        return unpacked.getvalue()

    def _check_ratio(self, size: int) -> None:
        if size > self._allowance:
            raise LimitError(f"{self._name!r} unpacks to more than {limits.HIGHEST_RATIO} times its size")


def _zip_members(data: bytes, meter: _Meter) -> Iterator[RawFile]:
    Budget().spend(
        "", 0, files=data.count(b"PK\x01\x02")
    )  # zipfile would list millions before we could count
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            meter.count(entry.filename, entry.file_size)
        for entry in archive.infolist():
            if entry.file_size or not entry.filename.endswith(("/", "\\")):
                yield _zip_member(archive, entry)


def _zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> RawFile:
    name, mode = _zip_name(entry), entry.external_attr >> 16
    if entry.flag_bits & _ENCRYPTED:
        return RawFile(name, problem="encrypted")
    if entry.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):  # zipfile cannot bound the others
        return RawFile(name, problem="compressed by a method other than deflate")
    with archive.open(entry) as stream:
        content = stream.read(entry.file_size + 1)
    if stat.S_ISLNK(mode):
        return RawFile(name, link=content.decode("utf-8", "replace"))
    return RawFile(name, content, executable=bool(mode & stat.S_IXUSR))


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 names without saying so."""
    try:
        return entry.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return entry.filename


def _tar_members(data: bytes, meter: _Meter) -> Iterator[RawFile]:
    contents: dict[str, bytes] = {}
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", ignore_zeros=True, encoding="utf-8") as archive:
        for entry in archive:
            executable = bool(entry.mode & stat.S_IXUSR)
            meter.count(entry.name, entry.size)
            if entry.issym():
                yield RawFile(entry.name, link=printable_name(entry.linkname))
            elif entry.islnk() and entry.linkname in contents:
                meter.count(entry.name, len(contents[entry.linkname]))
                yield RawFile(entry.name, contents[entry.linkname], executable)
            elif entry.isreg() and (stream := archive.extractfile(entry)):
                contents[entry.name] = stream.read()
                yield RawFile(entry.name, contents[entry.name], executable)
            elif not entry.isdir():
                yield RawFile(entry.name, problem="a pipe, a device or a hard link to something outside")
