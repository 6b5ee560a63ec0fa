"""Supplies a module for an import of the program's that nothing else could satisfy."""

import importlib
import sys
from importlib.machinery import ModuleSpec, PathFinder

from _runtime import notes, placeholder

_supplied = set()


def find(name, path):
    known, settings = notes.settings("known"), notes.settings()
    root, parent = name.partition(".")[0], name.rpartition(".")[0]
    if root in settings["absent"] or root in known["python_never"]:
        return None
    if root in known["python_windows"] and settings["system"] != "windows":
        return None
    if parent and parent not in _supplied:
        is_namespace = getattr(sys.modules.get(parent), "__file__", None) is None and path
        if not is_namespace or root in notes.settings("modules"):
            return None
    if not parent and (own := _own(name)):
        return own
    return ModuleSpec(name, _Loader(), is_package=not name.endswith(".__main__"))


def _own(name):
    """The program's own module of that name, when it was started from an unexpected folder."""
    folder = notes.settings("modules").get(name)
    return PathFinder.find_spec(name, [folder]) if folder and not placeholder.service_of(name) else None


class _Loader:
    def create_module(self, spec):
        return _Module(spec.name)

    def get_code(self, name):
        """For `python -m`, which makes the package a command."""
        words = f"[{notes.ROOT + '/shell/command'!r}, {name.partition('.')[0]!r}, *sys.argv[1:]]"
        return compile(f"import os, sys; words = {words}; os.execv(words[0], words)", __file__, "exec")

    def exec_module(self, module):
        name = module.__name__
        _supplied.add(name)
        if "." not in name:
            notes.note("import", name)
        alias = notes.settings("known")["python_aliases"].get(name)
        if alias:
            try:
                vars(module).update(
                    {k: v for k, v in vars(importlib.import_module(alias)).items() if k[:2] != "__"}
                )
            except ImportError:
                return


def _unbound_names(frame):
    """What `import *` has to bring: every name that the importer mentions and does not have."""
    names, codes = set(), [frame.f_code]
    for code in codes:
        names.update(code.co_names)
        codes += [each for each in code.co_consts if isinstance(each, type(code))]
    return sorted(
        n for n in names - set(frame.f_globals) - set(frame.f_builtins) if n.isidentifier() and n[0] != "_"
    )


class _Module(type(sys)):
    __version__ = "99.0.0"

    def __getattr__(self, name):
        if name == "__all__":
            return _unbound_names(sys._getframe(1))
        if name.startswith("__"):
            raise AttributeError(name)
        full = f"{self.__name__}.{name}"
        if full in notes.settings("known")["python_aliases"]:
            return importlib.import_module(full)
        vars(self)[name] = placeholder.make(full, placeholder.Lineage(module=self))
        return vars(self)[name]

    def __call__(self, *arguments, **options):
        return placeholder.make(self.__name__)(*arguments, **options)
