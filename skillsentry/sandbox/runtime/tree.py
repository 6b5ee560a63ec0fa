"""Lays a layer's packages out as the box's files. Both back ends get the same ones."""

import asyncio
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import recipe, supply, unpacking
from skillsentry.sandbox.runtime.lock import PYTHON_VERSION
from skillsentry.sandbox.runtime.unpacking import SITE_PACKAGES, Entry

MADE = 1_750_000_000  # every file's date, so that any later write shows

_BASE = recipe.prefix(recipe.BASE)
_AT_ONCE = 12
_ENCODINGS = "/usr/lib64/gconv"
_TOOLS = ("bin/strace", "bin/bwrap")  # the monitor's, which the subject does not get
_C_LIBRARY = {
    re.compile(r"[^/]+/sysroot/" + pattern): place
    for pattern, place in {
        r"(?:usr/)?lib(?:64)?/([^/]+\.so\.\d+|gconv/.+)": "/usr/lib64",
        r"usr/lib(?:64)?/(locale/C\.utf8/.+)": "/usr/lib",
        r"usr/bin/(getent|iconv|locale)": f"{_BASE}/bin",
        r"(?:usr/)?sbin/(ldconfig|iconvconfig)": "/usr/sbin",
    }.items()
}
_LEFT_OUT = re.compile(
    r"(include|man|etc/conda|[^/]+-conda-[^/]+|share/(doc|info|locale|man|terminfo(?!/(x|78)/xterm))"
    r"|lib/(node_modules|pkgconfig|cmake|t(cl|k)[\d.]+|python[\d.]+/(test|idlelib|turtledemo|ensurepip|config-.*)))/.*"
    r"|lib/lib(python|tcl|tk).*|bin/[^/]+-conda-.*|.*\.(a|h|pod|pth|pyc)|.*/\.\./.*"
)
# Where conda's programs look for the machine's settings.
_SETTINGS = {
    "ssl/cacert.pem": limits.TRUST_STORE,
    f"{SITE_PACKAGES}/certifi/cacert.pem": limits.TRUST_STORE,
    "etc/wgetrc": "/etc/wgetrc",
    "etc/gitconfig": "/etc/gitconfig",
}
_OWN_FOLDER = rb"\$ORIGIN(?:/\.\.?)*(?:/lib)?/?"
_OWN_LIBRARIES = re.compile(rb"\0%b(?::%b)*(?=\0)" % (_OWN_FOLDER, _OWN_FOLDER))
_COMPILE = (
    "import compileall,py_compile,sys;compileall.compile_dir(sys.argv[1],ddir=sys.argv[2],quiet=2,"
    "workers=int(sys.argv[3]),invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)"
)


def lay_out(layer: str, machine: str, put: Callable[[Entry], None], progress: Callable[[str], None]) -> None:
    """Gives `put` each path once, and a folder before what is in it."""
    archives, prefix = supply.archives(layer, machine, progress), recipe.prefix(layer)
    seen = {"/"}

    def add(entry: Entry) -> None:
        if entry.path not in seen:
            seen.add(entry.path)
            add(Entry(posixpath.dirname(entry.path)))
            put(entry)

    async def read(archive: Path) -> list[Entry]:
        return [entry async for entry in unpacking.entries(archive, prefix, partial(_place_of, prefix))]

    async def unpack() -> None:
        paths = list(archives.values())
        for start in range(0, len(paths), _AT_ONCE):
            for entry in chain(*await asyncio.gather(*map(read, paths[start : start + _AT_ONCE]))):
                if setting := _SETTINGS.get(entry.path.removeprefix(f"{prefix}/")):
                    entry = Entry(entry.path, link=setting)
                add(_using_the_loader_cache(entry) if layer == recipe.BASE else entry)

    progress(f"Unpacking the {layer} runtime")
    asyncio.run(unpack())
    for entry in _skeleton(machine) if layer == recipe.BASE else ():
        add(entry)
    for name in recipe.layers()[layer].programs:
        add(Entry(f"/usr/bin/{name}", link=f"{limits.REAL_PROGRAMS}/{name}"))


def finishing(root: str, machine: str) -> list[list[str]]:
    """The commands that complete a base which stands in this folder."""
    # Without the loader's cache, every program would begin with some forty failed, traced probes.
    index = [
        f"{root}/usr/sbin/ldconfig",
        "-X",
        "-i",
        "-r",
        root or "/",
        "-C",
        limits.LOADER_CACHE,
        f"{_BASE}/lib",
    ]
    # Without this one, every program that sets its locale would parse the list of all encodings.
    encodings = recipe.outside_the_box(root, machine, "/usr/sbin/iconvconfig")
    encodings += [
        "--nostdlib",
        f"--prefix={root}",
        "-o",
        f"{root}{_ENCODINGS}/gconv-modules.cache",
        _ENCODINGS,
    ]
    library = f"{_BASE}/lib/python{PYTHON_VERSION}"
    # This build of node has no snapshot of its own, and would spend half of a start compiling its insides.
    snapshot = recipe.outside_the_box(root, machine, f"{_BASE}/bin/node")
    snapshot += ["--snapshot-blob", root + limits.NODE_SNAPSHOT, "--build-snapshot", "/dev/null"]
    return [index, encodings, snapshot, compiling(root, machine, root + library, library, workers=2)]


def compiling(root: str, machine: str, folder: str, place: str, workers: int = 1) -> list[str]:
    """Without this, every run would compile what it imports anew."""
    python = recipe.outside_the_box(root, machine, f"{_BASE}/bin/python{PYTHON_VERSION}")
    return [*python, "-I", "-S", "-B", "-X", "utf8", "-c", _COMPILE, folder, place, str(workers)]


def _place_of(prefix: str, path: str) -> str:
    for pattern, folder in _C_LIBRARY.items():
        if found := pattern.fullmatch(path):
            return f"{folder}/{found[1]}"
    if path in _TOOLS:
        return f"/usr/s{path}"
    return "" if _LEFT_OUT.fullmatch(path) else f"{prefix}/{path}"


def _using_the_loader_cache(entry: Entry) -> Entry:
    """Empties a binary's own search path, which the loader would probe before it asks its cache."""
    if not entry.data or not entry.data.startswith(b"\x7fELF"):
        return entry

    def emptied(found: re.Match[bytes]) -> bytes:
        folders = found[0][1:].decode().replace("$ORIGIN", posixpath.dirname(entry.path)).split(":")
        is_cached = set(map(posixpath.normpath, folders)) <= {
            f"{_BASE}/lib",
            f"{_BASE}/bin",
            f"{_BASE}/bin/lib",
        }
        return b"\0\0" + found[0][2:] if is_cached else found[0]

    return entry._replace(data=_OWN_LIBRARIES.sub(emptied, entry.data))


def _skeleton(machine: str) -> Iterator[Entry]:
    folders = (
        "/usr/local/bin",
        limits.PAYLOAD,
        "/opt",
        "/mnt",
        "/media",
        "/srv",
        "/run",
        "/var/log",
        "/var/lib",
    )
    yield from map(Entry, (*folders, "/home", "/tmp"))
    links = {
        **{f"/{name}": f"usr/{name}" for name in ("bin", "sbin", "lib", "lib64")},
        f"/usr/lib/{recipe.LOADERS[machine]}": f"../lib64/{recipe.LOADERS[machine]}",
        "/etc/ld.so.cache": limits.LOADER_CACHE,
        "/usr/share/zoneinfo": f"{_BASE}/share/zoneinfo",
        f"{_BASE}/etc/ssh_known_hosts": "/etc/ssh/ssh_known_hosts",
    }
    for name, layer in recipe.layers().items():  # the other layers' links lead nowhere until they are added
        yield Entry(recipe.prefix(name))
        for program in layer.programs:
            target = posixpath.normpath(f"{recipe.prefix(name)}/bin/{layer.aliases.get(program, program)}")
            links[f"{limits.REAL_PROGRAMS}/{program}"] = target
    yield from (Entry(path, link=target) for path, target in links.items())
