"""Brings a monitor's copy of the skill's packages up to date."""

import stat
from collections.abc import Iterator

from skillsentry.domain.world import Packages, WorldFile


class HeldPackages:
    """What one monitor has."""

    def __init__(self) -> None:
        self._folders: dict[str, str] = {}
        self._compiled: set[str] = set()
        self._is_hidden = False

    def orders(self, wanted: Packages | None) -> Iterator[dict[str, object]]:
        """A run without them is mostly a control, so they are then only hidden."""
        if wanted is None:
            if self._folders and not self._is_hidden:
                self._is_hidden = True
                yield {"hide": True}
            return
        folders = {folder.key: folder.fingerprint for folder in wanted.folders}
        stale = {key for key, fingerprint in self._folders.items() if folders.get(key) != fingerprint}
        yield {"remove": sorted(stale)}
        for folder in wanted.folders:
            if self._folders.get(folder.key) != folder.fingerprint:
                yield {"add": {folder.key: list(map(_entry, folder.files))}}
        self._compiled = {path for path in self._compiled if path.partition("/")[0] not in stale}
        if paths := [path for path in wanted.compiled if path not in self._compiled]:
            yield {"compile": paths}
        self._folders, self._is_hidden = folders, False
        self._compiled.update(paths)


def _entry(file: WorldFile) -> tuple[str, int, bytes | None]:
    if file.link is not None:
        return file.path, stat.S_IFLNK, file.link.encode()
    return file.path, file.mode, file.data
