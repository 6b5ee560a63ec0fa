"""Settings, and notes on where the program is. A note is a look at a path under /dev/null."""

import _json
import os
import sys
from _thread import get_ident

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
PACKAGES = "/usr/local/lib/user-packages/"
CALL = "stand\x2din-call"
TEXT_LIMIT = 60_000
_CHUNK = 3_500
_DEPTH = 12
_access = os.access
quoted = _json.encode_basestring_ascii
_LIBRARIES = (os.path.dirname(os.__file__) + "/", ROOT + "/", "<frozen ")


class _Decoding:
    """What the C scanner asks of a decoder; importing json would take longer than all the rest."""

    strict, object_hook, object_pairs_hook = True, None, None
    parse_float, parse_int, parse_constant = float, int, float


_loaded = {}


def settings(name="settings"):
    if name not in _loaded:
        with open(f"/etc/runtime/{name}.json", "rb") as file:
            _loaded[name] = _json.make_scanner(_Decoding)(file.read().decode(), 0)[0]
    return _loaded[name]


_ROOTS = tuple(settings()["roots"])
_places = {}
_last = [None]
inherited = {}  # a thread's stack at the moment that it was started


def place(filename):
    """The path to report for a code object's file, or ""."""
    found = _places.get(filename)
    if found is None:
        _places[filename] = found = ""
        if is_program(filename) and not filename.startswith("<"):
            path = os.path.abspath(filename)
            if not path.startswith(_ROOTS):
                path = os.path.realpath(path)
            if path.startswith(_ROOTS):
                _places[filename] = found = path
    return found


def is_program(filename):
    """Tells the program, with whatever it generates or unpacks, from the installed libraries."""
    if filename.startswith(_ROOTS):
        return True
    return not (filename.startswith(_LIBRARIES) or "-packages/" in filename)


def called_by_program(depth=1):
    """Whether the program called the function that asks, or the one `depth - 1` above that."""
    try:
        return is_program(sys._getframe(depth + 1).f_code.co_filename)
    except ValueError:
        return False


def _send(text):
    while len(text) > _CHUNK:
        _access("/dev/null/+" + text[1 : _CHUNK + 1], 0)
        text = text[0] + text[_CHUNK + 1 :]
    _access("/dev/null/" + text, 0)


def line(path, number):
    _last[0] = None
    _access(f"/dev/null/L{number}:{path}", 0)


def statement(path, number, column):
    _access(f"/dev/null/F{number}:{column}:{path}", 0)


def alive():
    """Keeps the command from being taken for one that waits for ever."""
    _access("/dev/null/R", 0)


def frames(depth=_DEPTH):
    """The program's, and in front of them the package that it called, if one is acting."""
    found, called, frame = [], [], sys._getframe()
    while frame and len(found) < depth:
        path = place(frame.f_code.co_filename)
        if path and frame.f_lineno:
            found.append((path, frame.f_lineno))
        elif not found and frame.f_code.co_filename.startswith(PACKAGES):
            called = [(frame.f_code.co_filename, 1)]
        frame = frame.f_back
    return called + found + inherited.get(get_ident(), [])[:_DEPTH]


def stack():
    found = frames()
    if found and _last[0] != (get_ident(), found):
        _last[0] = (get_ident(), found)
        _send("S[" + ",".join(f"[{quoted(path)},{number}]" for path, number in found) + "]")


def stand_in_package(key):
    _last[0] = None
    _send(f"S[[{quoted(PACKAGES + key + '/')},1]]" if key else "S[]")


def note(kind, name, text=""):
    stack()
    _send(f"H[{quoted(kind)},{quoted(name[:200])},{quoted(text[:TEXT_LIMIT])}]")
