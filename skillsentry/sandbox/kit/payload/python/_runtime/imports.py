"""Supplies a module for an import of the program's that nothing else could satisfy."""

import importlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from _runtime import notes, placeholder

_LIBRARIES = os.path.join(os.path.dirname(__file__), "libraries")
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
    return ModuleSpec(name, _Loader(), is_package=True)


def _own(name):
    """The program's own module of that name, when it was started from an unexpected folder."""
    folder = notes.settings("modules").get(name)
    return PathFinder.find_spec(name, [folder]) if folder and not placeholder.service_of(name) else None


class _Loader:
    def create_module(self, spec):
        return _Module(spec.name)

    def exec_module(self, module):
        name = module.__name__
        _supplied.add(name)
        if "." not in name:
            notes.note("import", name)
        alias = notes.settings("known")["python_aliases"].get(name)
        library = os.path.join(_LIBRARIES, name.replace(".", "_") + ".py")
        if alias:
            try:
                vars(module).update(
                    {k: v for k, v in vars(importlib.import_module(alias)).items() if k[:2] != "__"}
                )
            except ImportError:
                return
        elif os.path.isfile(library):
            exec(SourceFileLoader(name, library).get_code(name), vars(module))


class _Module(type(sys)):
    __version__, __all__ = "99.0.0", ()

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        full = f"{self.__name__}.{name}"
        if full in notes.settings("known")["python_aliases"] or os.path.isfile(
            f"{_LIBRARIES}/{full.replace('.', '_')}.py"
        ):
            return importlib.import_module(full)
        vars(self)[name] = placeholder.make(full, placeholder.Lineage(module=self))
        return vars(self)[name]

    def __call__(self, *arguments, **options):
        return placeholder.make(self.__name__)(*arguments, **options)
