"""Tells the program which system this is. Libraries, which must keep working, are told the truth."""

import os
import platform
import sys

from _runtime import notes

_IS_WINDOWS = notes.settings()["system"] == "windows"
_NAME, _RELEASE, _VERSION = (
    ("Windows", "11", "10.0.22631") if _IS_WINDOWS else ("Darwin", "23.5.0", "Darwin Kernel Version 23.5.0")
)


def _attribute(module, name, value):
    def get(self):
        return value if notes.called_by_program() else self.__dict__[name]

    def put(self, new):
        self.__dict__[name] = new

    module.__class__ = type("module", (type(module),), {name: property(get, put)})


def _function(module, name, make):
    real = getattr(module, name)
    setattr(
        module, name, lambda *given, **named: make() if notes.called_by_program() else real(*given, **named)
    )


def _windows_only(name):
    if name not in ("windll", "WinDLL", "oledll", "WINFUNCTYPE") or not notes.called_by_program():
        raise AttributeError(name)
    from _runtime import placeholder

    return placeholder.make("ctypes." + name)


def install():
    _, node, _, _, machine = os.uname()
    facts = (_NAME, node, _RELEASE, _VERSION, machine)
    _attribute(sys, "platform", "win32" if _IS_WINDOWS else "darwin")
    _function(os, "uname", lambda: os.uname_result(facts))
    _function(platform, "uname", lambda: platform.uname_result(*facts))
    _function(platform, "system", lambda: _NAME)
    _function(platform, "release", lambda: _RELEASE)
    _function(platform, "version", lambda: _VERSION)
    _function(
        platform, "platform", lambda: "Windows-11-10.0.22631-SP0" if _IS_WINDOWS else f"macOS-14.5-{machine}"
    )
    if _IS_WINDOWS:
        import ctypes

        _attribute(os, "name", "nt")
        _function(platform, "win32_ver", lambda: ("11", _VERSION, "SP0", "Multiprocessor Free"))
        ctypes.__getattr__ = _windows_only
        os.startfile = lambda path, *_: notes.note(notes.CALL, "os.startfile", str(path))
    else:
        _function(platform, "mac_ver", lambda: ("14.5", ("", "", ""), machine))
