"""Reads archives into memory, within one skill's caps. Nothing is ever unpacked on this machine's disk."""

import gzip
import io
import lzma
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

from skillsentry.dependencies.fetching import limits
from skillsentry.dependencies.fetching.cache import ArchiveCache, digest_of, is_digest
from skillsentry.dependencies.fetching.client import Client
from skillsentry.dependencies.fetching.configured import Server
from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.domain.dependencies import State

_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
)
_TOO_LARGE = f"{limits.UNPACKED // limits.MEGABYTE} MB and {limits.FILES:,} files for a skill's packages"


class Member(NamedTuple):
    data: bytes
    is_executable: bool = False


Members = Mapping[str, Member]


@dataclass(frozen=True)
class Offer:
    """An archive, as its registry lists it."""

    server: Server
    url: str
    file: str
    digest: str  # empty if the registry gives none


class Archives:
    def __init__(self, client: Client) -> None:
        self.cache = ArchiveCache()
        self.members: dict[str, Members] = {}  # by digest
        self.built: dict[str, Members] = {}  # the wheel that the box made of a source package
        self._client = client
        self._bytes_left, self._files_left, self._archives_left = (
            limits.UNPACKED,
            limits.FILES,
            limits.PACKAGES,
        )

    def download(self, offer: Offer) -> bytes:
        """May be called from several threads."""
        if self._archives_left <= 0:
            raise limits.over_cap(f"{limits.PACKAGES} packages")
        if (data := self.cache.get(offer.digest)) is None:
            data = self._client.archive(offer.server, offer.url)
            digest = digest_of(data, offer.digest)
            if is_digest(offer.digest) and digest != offer.digest:
                raise NotFetchedError(
                    State.UNLISTED_SOURCE, "its archive is not the one that its registry lists"
                )
            self.cache.put(digest, data)
        return data

    def take(self, file: str, data: bytes, like: str) -> str:
        """Returns its digest, under which `members` then has it."""
        digest = digest_of(data, like)
        if digest not in self.members:
            self._archives_left -= 1
            self.members[digest] = self.unpacked(file, data)
        return digest

    def unpacked(self, file: str, data: bytes) -> Members:
        """Only plain files below the top. All but a wheel have one folder around them, which is left out."""
        found, size = dict[str, Member](), 0
        try:
            entries = _in_zip(data) if file.endswith((".whl", ".zip")) else _in_tar(data, self._bytes_left)
            for count, (name, length, mode, read) in enumerate(entries, 1):
                if (size := size + length) > self._bytes_left or count > self._files_left:
                    raise limits.over_cap(_TOO_LARGE)
                path = posixpath.normpath(name if file.endswith(".whl") else name.partition("/")[2])
                if read and path.split("/")[0] not in ("", ".", "..") and "\0" not in path:
                    found[path] = Member(read(), bool(mode & 0o100))
        except _DAMAGE as error:
            raise NotFetchedError(State.UNUSABLE, "its archive is damaged") from error
        self._bytes_left, self._files_left = self._bytes_left - size, self._files_left - len(found)
        return found


_Entry = tuple[str, int, int, Callable[[], bytes] | None]


def _in_zip(data: bytes) -> Iterator[_Entry]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            if not entry.is_dir():
                with archive.open(entry) as content:
                    yield (
                        entry.filename,
                        entry.file_size,
                        entry.external_attr >> 16,
                        partial(content.read, entry.file_size),
                    )


def _in_tar(data: bytes, most: int) -> Iterator[_Entry]:
    """Unpacked first, since a header can be as large as a file."""
    plain = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1) if data.startswith(b"\x1f\x8b") else data
    if len(plain) > most:
        raise limits.over_cap(_TOO_LARGE)
    with tarfile.open(fileobj=io.BytesIO(plain), mode="r:") as archive:
        for entry in archive:
            content: IO[bytes] | None = archive.extractfile(entry) if entry.isfile() else None
            yield entry.name, max(0, entry.size), entry.mode, content.read if content else None
