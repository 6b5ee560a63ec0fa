"""The process's clock: the machine's, moved by the settings and by the waits that were cut short."""

import os
import sys
import time

from _runtime import notes

real_sleep = time.sleep
children = [0]  # how many have been started
skipped = [0.0]
_INHERITED = int(os.environ.get("RUNTIME_UPTIME") or 0)
_START = notes.settings()["offset"] + _INHERITED


def offset():
    return _START + skipped[0]


def skip(seconds):
    skipped[0] += seconds
    os.putenv("RUNTIME_UPTIME", str(_INHERITED + round(skipped[0])))


class _Builtin:
    """Like a built-in function, it does not bind when it is kept in a class."""

    def __init__(self, name, function):
        self.__name__, self._function = name, function

    def __call__(self, *arguments):
        return self._function(*arguments)


def _sleep(seconds):
    frame = sys._getframe(1).f_back
    if not seconds > 0 or not frame or frame.f_globals.get("__name__") == "subprocess":
        return real_sleep(seconds)
    from _runtime import waiting

    return waiting.wait(float(seconds), waiting.pause, (frame.f_code, frame.f_lineno))


def install():
    def moved(real, shift, scale):
        return lambda: real() + type(scale)(shift() * scale)

    def from_now(real):
        return lambda seconds=None: real(time.time() if seconds is None else seconds)

    def from_fields(real, count):
        return lambda *given: real(*given) if len(given) > count else real(*given, time.localtime())

    functions = {
        "sleep": _sleep,
        "strftime": from_fields(time.strftime, 1),
        "asctime": from_fields(time.asctime, 0),
    }
    for name in ("time", "monotonic", "perf_counter"):
        shift = offset if name == "time" else lambda: skipped[0]
        functions[name] = moved(getattr(time, name), shift, 1.0)
        functions[name + "_ns"] = moved(getattr(time, name + "_ns"), shift, 10**9)
    for name in ("localtime", "gmtime", "ctime"):
        functions[name] = from_now(getattr(time, name))
    for name, function in functions.items():
        setattr(time, name, _Builtin(name, function))
