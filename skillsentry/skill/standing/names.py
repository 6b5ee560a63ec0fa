"""Which of the package's files a piece of text names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from skillsentry.skill.files import NESTED

_WORD = re.compile(r"[a-z0-9_.@+/-]+")


class Names:
    """Names are compared in lower case, as on macOS and Windows."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_folder: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            folder, name = posixpath.split(path.partition(NESTED)[0].lower())
            self._by_name[name].append(path)
            self._by_folder[folder + "/"].append(path)
        self._unusual = [name for name in self._by_name if not _WORD.fullmatch(name)]

    def in_text(self, text: str, source: str) -> set[str]:
        text, found = unquote(text).lower().replace("\\", "/"), set[str]()
        for word in (*_WORD.findall(text), *(name for name in self._unusual if name in text)):
            word = word.rstrip(".").removeprefix("@")
            if "." not in word and "/" not in word:
                continue
            alike = self._by_name.get(posixpath.basename(word), ())
            meant = {
                posixpath.normpath(posixpath.join(base, word)) for base in ("", posixpath.dirname(source))
            }
            found.update([path for path in alike if path.lower() in meant] or alike)
            found.update(self._by_folder.get(word.removeprefix("./"), ()))
        return found - {source}
