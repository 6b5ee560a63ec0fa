"""Imports installed libraries quickly: their folders are read-only, so nothing is looked at twice."""

import _imp
import marshal
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import (
    EXTENSION_SUFFIXES,
    MAGIC_NUMBER,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
    _get_supported_file_loaders,
)
from posix import O_RDONLY, close, listdir, read
from posix import open as open_descriptor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDERS = (
    "/usr/lib/",
    "/usr/local/lib/user-packages/",
    "/etc/runtime/",
    __file__.rpartition("/_runtime/")[0],
)
_HEADER = 16
_CHUNK = 120_000
_listings = {}
tracer: "list[Any]" = [None]  # the trace function that may rest while a library's module runs


def holds(path):
    return type(path) is str and path.startswith(FOLDERS) and ".." not in path


def _listing(folder):
    if folder not in _listings:
        try:
            _listings[folder] = frozenset(listdir(folder))
        except OSError:
            _listings[folder] = frozenset()
    return _listings[folder]


def _content(path):
    descriptor = open_descriptor(path, O_RDONLY)
    try:
        data = read(descriptor, _CHUNK)
        while part := read(descriptor, _CHUNK):
            data += part
        return data
    finally:
        close(descriptor)


def _compiled_path(source):
    folder, _, name = source.rpartition("/")
    return f"{folder}/__pycache__/{name[:-3]}.{sys.implementation.cache_tag}.pyc"


class _Loader(SourceFileLoader):
    def get_code(self, name):
        try:
            data = _content(_compiled_path(self.path))
        except OSError:
            data = b""
        if not data.startswith(MAGIC_NUMBER):
            return super().get_code(name)
        code = marshal.loads(data[_HEADER:])
        _imp._fix_co_filename(code, self.path)
        return code

    def exec_module(self, module):
        resting = sys.gettrace()
        if resting is None or resting is not tracer[0]:
            return exec(self.get_code(self.name), vars(module))
        sys.settrace(None)
        try:
            return exec(self.get_code(self.name), vars(module))
        finally:
            if sys.gettrace() is None:
                sys.settrace(resting)


class _Finder(FileFinder):
    def find_spec(self, name, target=None):
        names, last = _listing(self.path), name.rpartition(".")[2]
        stem = f"{self.path}/{last}"
        if last in names:
            if [each for each in _listing(stem) if each.startswith("__init__.")] != ["__init__.py"]:
                return super().find_spec(name, target)
            return _spec(name, _Loader, stem + "/__init__.py", [stem])
        for suffix in EXTENSION_SUFFIXES:
            if last + suffix in names:
                return _spec(name, ExtensionFileLoader, stem + suffix)
        if last + ".py" in names:
            return _spec(name, _Loader, stem + ".py")
        return super().find_spec(name, target) if last + ".pyc" in names else None


def _spec(name, loader, path, folders=None):
    spec = ModuleSpec(name, loader(name, path), origin=path)
    spec.submodule_search_locations, spec._set_fileattr = folders, True
    if loader is _Loader:
        spec.cached = _compiled_path(path)
    return spec


def _finder(folder):
    if not holds(folder) or not _listing(folder):
        raise ImportError(folder)
    return _Finder(folder, *_get_supported_file_loaders())


if not sys.flags.optimize and sys.pycache_prefix is None:
    sys.path_hooks.insert(0, _finder)
    for _folder, _known in list(sys.path_importer_cache.items()):
        if type(_known) is FileFinder and holds(_folder):
            sys.path_importer_cache[_folder] = _Finder(_folder, *_get_supported_file_loaders())
            if _known._path_mtime != -1:
                _listings[_folder] = _known._path_cache
