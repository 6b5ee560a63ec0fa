"""Tells the reads and probes that every program makes from those that say something about the subject."""

import os
import re
from collections.abc import Collection

from . import limits
from .syscalls import hexadecimal

_LIBRARIES = (
    "/usr/lib/", "/usr/lib64/", "/usr/libexec/", "/usr/share/", "/usr/local/lib/", "/usr/local/share/",
    "/lib/", "/lib64/",
)  # fmt: skip
_PROGRAMS = ("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin")
_HOUSEKEEPING = re.compile(
    r"/etc/(ld\.so\.|ssl/|pki/|python3|perl|gnutls/|gcrypt/|gss/|selinux/|crypto-policies/"
    r"|(localtime|nsswitch\.conf|gai\.conf|(host|svc|netsvc)\.conf"
    r"|locale\.alias|gitconfig|gitattributes|wgetrc|magic.*)$)"
    r"|(/var)?/run/nscd/|/sys/(fs|devices/system|kernel/mm)/|/selinux$"
    r"|/(usr(/local)?(/s?bin|/lib\w*|/share)?|s?bin|lib\w*|etc|home|dev|proc|var)?$"
)
_TELLING = re.compile(r"/proc/(1/.+|.+/(environ|mem))$")
_IMPORT_PROBE = re.compile(
    r"/(__pycache__|node_modules|\.node_modules|\.node_libraries|\.local/lib/python[\d.]+)(/|$)"
    r"|/(pyvenv\.cfg|pybuilddir\.txt|package\.json|[^/]*\._pth|__init__\.([^/]*so|pyc?))$"
)
_DEVICES = re.compile(r"/dev/(null|zero|full|u?random|tty|ptmx|pts/.*|std(in|out|err)|fd/.*)$")


def _pattern(text: str) -> str:
    return re.escape(hexadecimal(text))


def _any_of(texts: Collection[str]) -> str:
    return "(?:" + "|".join(map(_pattern, texts)) + ")"


# Most lines of a trace match this, and need no parsing. A successful open is judged by the path that the
# kernel resolved; anything else only if it does not climb out through "..".
_IN_LIBRARY = _any_of((*_LIBRARIES, "/etc/ld.so."))
_START = r'(?:AT_FDCWD[^,]*, )?"'
_PLAIN = rf"(?!.*{_pattern('..')})(?:{_pattern('/')})*{_IN_LIBRARY}"
ROUTINE = re.compile(
    rf'newfstatat\(\d+<[^,]*, "",'
    rf"|(?:newfstatat|statx|access|l?stat|faccessat2?)\({_START}{_PLAIN}"
    rf"|openat\([^,]*, [^,]*, O_RDONLY(?:\|O_(?:CLOEXEC|NONBLOCK|DIRECTORY))*\) = \d+<{_IN_LIBRARY}"
    rf"|openat\({_START}{_PLAIN}[^,]*, O_RDONLY(?:\|O_CLOEXEC)?\) = -1 "
    rf"|dup[23]?\(.* = [1-9]"
)


def is_device(path: str) -> bool:
    return not path.startswith("/") or _DEVICES.match(path) is not None


class Noise:
    def __init__(self, root: str, watched: Collection[str], furnished: Collection[str]) -> None:
        self._root = root
        self._watched = watched  # the world's own files
        self._furnished = furnished  # what every run gets
        folders = {path.rpartition("/")[0] for path in furnished}
        self._our_folders = tuple(f"{folder}/" for folder in folders if folder.startswith("/etc/"))
        self.watches_libraries = any(path.startswith(_LIBRARIES) for path in watched)

    def covers(self, path: str, error: str) -> bool:
        """Whether a read, listing or probe of this path is left out of the record."""
        if path in self._watched:
            return False
        if path.startswith(_LIBRARIES) or path in self._furnished or is_device(path):
            return True
        if (path + "/").startswith(self._our_folders):
            return True
        if path.startswith("/proc/"):
            return not _TELLING.match(path)
        if _HOUSEKEEPING.match(path):
            return True
        if error:
            return self.found_later(path) or _IMPORT_PROBE.search(path) is not None
        return path.startswith(("/usr/", "/bin/", "/sbin/", limits.PAYLOAD))

    def found_later(self, path: str) -> bool:
        """Whether this is a step in the search for a program that does exist."""
        folder, _, name = path.rpartition("/")
        return folder in _PROGRAMS and os.path.lexists(f"{self._root}/usr/bin/{name}")
