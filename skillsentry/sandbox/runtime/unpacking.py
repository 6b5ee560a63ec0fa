"""Reads a conda package as the files that it installs.

Nothing passes through the host's file system, which on macOS and Windows could not hold a Linux tree.
None of a package's own install scripts is run.
"""

import posixpath
import re
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import NamedTuple

from rattler.package_streaming import PackageArchive

from skillsentry.sandbox.runtime.lock import PYTHON_VERSION

SITE_PACKAGES = f"lib/python{PYTHON_VERSION}/site-packages"


class Entry(NamedTuple):
    path: str
    data: bytes | None = None  # a folder has neither this nor a link
    link: str = ""

    @property
    def mode(self) -> int:
        return 0o755 if self.data is None or self.data.startswith((b"\x7fELF", b"#!")) else 0o644


async def entries(archive: Path, prefix: str, place_of: Callable[[str], str]) -> AsyncIterator[Entry]:
    """`place_of` turns a path below the prefix into a path in the box, or into "" to leave it out."""
    package = await PackageArchive.from_path(archive)
    listed = {path.relative_path.as_posix(): path for path in (await package.paths_json()).paths}
    async for member in package.stream("pkg"):
        if member.name not in listed or not (place := place_of(_installed(member.name))):
            continue
        target = member.link_target or ""
        if member.is_hardlink:
            if original := place_of(_installed(target)):
                yield Entry(place, link=posixpath.relpath(original, posixpath.dirname(place)))
        elif member.is_symlink:
            yield Entry(place, link=target)
        elif member.is_file:
            data = await member.read()
            if built_in := listed[member.name].prefix_placeholder:
                data = _relocated(
                    data, built_in.placeholder.encode(), prefix.encode(), built_in.file_mode.binary
                )
            yield Entry(place, data)


def _installed(name: str) -> str:
    return SITE_PACKAGES + name.removeprefix("site-packages") if name.startswith("site-packages/") else name


def _relocated(data: bytes, old: bytes, new: bytes, is_binary: bool) -> bytes:
    if not is_binary:
        return data.replace(old, new)
    string = re.compile(re.escape(old) + rb"[^\0]*")
    return string.sub(lambda found: found[0].replace(old, new).ljust(len(found[0]), b"\0"), data)
