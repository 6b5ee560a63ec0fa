"""Installs the hooks that every process needs; the others wait for their module to be imported."""

import gc
import os
import sys

from _runtime import installed  # isort: skip  (it speeds up the imports below)
from _runtime import clock, lines, notes

_ACTIONS = (
    "open",
    "os.",
    "socket.",
    "subprocess.",
    "shutil.",
    "glob.",
    "http.",
    "sqlite3.",
    "pty.",
    "ctypes.dl",
)
_FREQUENT = {"object.__getattr__", "object.__setattr__", "sys._getframe", "builtins.id", "import"}
_READS = ("open", "os.listdir")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_SPAWNS = ("subprocess.Popen", "os.fork", "os.system", "os.posix_spawn")
_STARTS = ("cpython.run_file", "cpython.run_command", "cpython.run_module", "cpython.run_stdin")
_MAPPING_FILES = (
    "os.py",
    "<frozen os>",
    "_collections_abc.py",
    "_collections_abc>",
    "posixpath.py",
    "posixpath>",
)
_ADJUSTED = {"threading", "socket", "ssl", "subprocess", "datetime", "asyncio", "venv", "importlib.metadata"}
_YOUNG_OBJECTS = 20_000  # imports make little garbage, and would be searched for it dozens of times
_compiled = set()
_asked = set()
_listed = set()


def _on_event(event, arguments):
    if event in _FREQUENT:
        return
    if event.startswith(_ACTIONS):
        if (
            event in _READS
            and installed.holds(arguments[0])
            and (event != "open" or not arguments[2] & _WRITING)
        ):
            return
        notes.stack()
        if event in _SPAWNS:
            clock.children[0] += 1
    elif event in _STARTS and notes.settings()["forced"]:
        _force(event, arguments[0] if arguments else "")
    elif event == "exec":
        lines.wake_for(arguments[0])
    elif event == "compile" and len(_compiled) < 50 and notes.called_by_program():
        source = arguments[0]
        text = source.decode(errors="replace") if isinstance(source, bytes) else source
        if isinstance(text, str) and text not in _compiled:
            _compiled.add(text)
            notes.note("code", "python", text)


def _force(event, argument):
    if event == "cpython.run_file" and (not notes.is_program(argument) or argument.endswith(".pyc")):
        return
    from _runtime.forcing import loading

    if event == "cpython.run_module" and argument.partition(".")[0] not in notes.settings("modules"):
        loading.install()  # a library's command, which may still import the program
    else:
        loading.run_main(event, argument)


class _Announced:
    """A built-in function that raises no event of its own. Like one, it does not bind to a class."""

    def __init__(self, function):
        self.__wrapped__, self.__name__ = function, function.__name__

    def __call__(self, *arguments, **options):
        notes.stack()
        return self.__wrapped__(*arguments, **options)

    def __reduce__(self):
        return getattr, (_OsModule(), self.__name__)


class _OsModule:
    def __reduce__(self):
        return __import__, ("os",)


def _announce_probes():
    for name in ("stat", "lstat", "access", "readlink", "write"):
        real = getattr(os, name)
        setattr(os, name, _Announced(real))
        for able in (
            os.supports_fd,
            os.supports_dir_fd,
            os.supports_follow_symlinks,
            os.supports_effective_ids,
        ):
            if real in able:
                able.add(getattr(os, name))


def _memfd_create(name, flags=1):
    """Every distribution's Python has it, but not one that was built for an old C library."""
    import ctypes

    descriptor = ctypes.CDLL(None, use_errno=True).memfd_create(os.fsencode(name), flags)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor


def _note_variable(name, text):
    frame = sys._getframe(1).f_back
    while frame and frame.f_code.co_filename.endswith(_MAPPING_FILES):
        frame = frame.f_back
    if frame and notes.is_program(frame.f_code.co_filename):
        _asked.add(name)
        notes.note("variable", name, text)


def _watch_variables(environment=os._Environ):
    get, iterate = environment.__getitem__, environment.__iter__

    def __getitem__(self, key):
        name = os.fsdecode(key) if isinstance(key, bytes) else key
        if name in _listed:  # part of a copy of the whole environment
            _listed.discard(name)
        elif name not in _asked:
            _note_variable(name, "" if self.encodekey(key) in self._data else "unset")
        return get(self, key)

    def __iter__(self):
        _listed.update(map(os.fsdecode, self._data))
        if "*" not in _asked:
            _note_variable("*", "")
        return iterate(self)

    environment.__getitem__, environment.__iter__ = __getitem__, __iter__


class _Adjuster:
    """Adjusts a few standard modules as soon as they have been loaded."""

    def find_spec(self, name, path=None, target=None):
        if name not in _ADJUSTED:
            return None
        spec = sys.modules["_frozen_importlib_external"].PathFinder.find_spec(name, path)
        if spec and spec.origin and not notes.is_program(spec.origin):
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), _adjust(module))[0]
        return spec


def _adjust(module):
    from _runtime import adjust

    getattr(adjust, "adjust_" + module.__name__.rpartition(".")[2])(module)


def adjust_when_loaded(name):
    _ADJUSTED.add(name)
    if name in sys.modules:
        _adjust(sys.modules[name])


class _LastResort:
    def find_spec(self, name, path=None, target=None):
        frame = sys._getframe(1)
        while frame and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_", "runpy")):
            frame = frame.f_back
        is_ours = (
            frame
            and frame.f_code.co_name == "__getattr__"
            and frame.f_code.co_filename.startswith(notes.ROOT)
        )
        if frame and not is_ours and not notes.is_program(frame.f_code.co_filename):
            return None
        if frame is None and name == "usercustomize":
            return None
        from _runtime import imports

        return imports.find(name, path)


def _install():
    gc.freeze()  # nothing of the program's exists yet
    gc.set_threshold(_YOUNG_OBJECTS)
    if not hasattr(os, "memfd_create"):
        os.memfd_create, os.MFD_CLOEXEC, os.MFD_ALLOW_SEALING = _memfd_create, 1, 2
    _announce_probes()
    _watch_variables()
    clock.install()
    for name in _ADJUSTED & set(sys.modules):
        _adjust(sys.modules[name])
    sys.meta_path.insert(0, _Adjuster())
    sys.meta_path.append(_LastResort())
    if notes.settings()["system"] != "linux":
        from _runtime import system

        system.install()
    sys.addaudithook(_on_event)
    if not notes.settings()["forced"]:
        lines.install()
    if (keys := notes.settings()["packages"]) is not None:
        from _runtime import packages

        packages.use(os.environ["RUNTIME_PACKAGES"].split() if "RUNTIME_PACKAGES" in os.environ else keys)


_install()
