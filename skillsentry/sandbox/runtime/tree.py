"""Builds the box's /usr from the host's programs and just the libraries and data that they need.

The host's own /usr is never mounted, so a subject finds the same programs on every machine.
"""

import compileall
import glob
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from skillsentry.sandbox.layout import TRUST_STORE
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import contents
from skillsentry.sandbox.runtime.survey import SYSTEM_FOLDERS, TOOLS, Survey, is_binary

_PYTHON = "/usr/lib/py"  # short, like the other prefixes' places, to fit where the old path stood
_DISTRIBUTIONS = (
    "requests", "urllib3", "idna", "certifi", "charset-normalizer", "httpx", "httpcore", "h11", "anyio",
    "sniffio", "typing-extensions", "pyyaml",
)  # fmt: skip
_LEFT_OUT = re.compile(
    r"(site|dist)-packages|test|idlelib|tkinter|_tkinter.*|turtledemo|lib2to3|ensurepip|config-.*|pydoc_data"
    r"|sitecustomize\..*|EXTERNALLY-MANAGED|.*\.opt-\d\.pyc|.*\.(a|h|pod)"
)
_DATA = (
    "/usr/lib/locale/C.*", "/usr/share/zoneinfo", "/usr/share/misc/magic*",
    "/usr/share/file", "/usr/lib/file", "/usr/lib/terminfo", "/lib/terminfo", "/usr/share/terminfo/x/xterm*",
    *(f"/usr/share/nodejs/{name}" for name in ("acorn*", "cjs-module-lexer", "minimatch", "undici")),
)  # fmt: skip
_LOADED_LATER = ("libnss_files.so.2", "libnss_dns.so.2", "libgcc_s.so.1", "gconv", "ossl-modules")
_GIT_HELPERS = ("git", "git-remote-http", "git-remote-https")
_SYSTEM = re.compile(r"(?:/usr)?(/(?:lib|lib64|libexec|share)/.*)")


def build_runtime(folder: Path, host: Survey) -> None:
    tree = _Tree(folder)
    for name in ("lib", "lib64", "share", "bin", "sbin", limits.PAYLOAD.removeprefix("/usr/")):
        (folder / "usr" / name).mkdir(parents=True)
    tree.add_python(host.python)
    for name, path in host.programs.items():
        tree.add_program(f"/usr/sbin/{name}" if name in TOOLS else f"{limits.REAL_PROGRAMS}/{name}", path)
    for path in (path for pattern in _DATA for path in glob.glob(pattern)):
        tree.add(path)
    if "git" in host.programs:
        tree.add_git(host.programs["git"])
    if "perl" in host.programs:
        for path in _output(
            host.programs["perl"], "-MConfig", "-e", 'print "@Config{qw(privlib archlib)} $INC[-2]"'
        ).split():
            tree.add(path)
        tree.add_all("/usr/lib/*/perl-base")
    tree.add_libraries()
    _index_libraries(folder)


def build_payload(folder: Path) -> None:
    for name, source, place in (
        ("payload", contents.PAYLOAD, limits.PAYLOAD),
        (f"monitor/{contents.MONITOR_PACKAGE}", contents.MONITOR, "/monitor"),
    ):
        for relative, data in contents.files_in(source):
            target = folder / name / relative
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            target.chmod(0o755)
        _compile(folder / name, place)


class _Tree:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._prefixes: dict[str, str] = {}  # a user's prefix moves whole, so that relative paths still hold
        self._binaries: set[str] = set()
        self._copies: dict[str, Path] = {}

    def add_python(self, executable: str) -> None:
        if sys.base_prefix not in ("/usr", "/"):
            self._prefixes[os.path.realpath(sys.base_prefix)] = _PYTHON
        version = f"python{sys.version_info.major}.{sys.version_info.minor}"
        self._copy(executable, f"{_PYTHON}/bin/{version}")
        for name in ("python", "python3", version):
            self._link(f"{limits.REAL_PROGRAMS}/{name}", f"{_PYTHON}/bin/{version}")
        source = Path(sysconfig.get_path("stdlib"))
        library = f"{_PYTHON}/{sys.platlibdir}/{source.name}"
        self._copy(str(source), library)
        packages = f"{library}/site-packages"
        self._link(f"{library}/dist-packages", "site-packages")
        self._link(f"{packages}/certifi/cacert.pem", TRUST_STORE)
        for name in _DISTRIBUTIONS:
            for distribution in list(importlib.metadata.distributions(name=name))[:1]:
                for file in distribution.files or ():
                    private = file.parts[0].endswith("-info") and file.name != "METADATA"
                    if not private and file.parts[0] != ".." and file.suffix != ".pyc":
                        self._copy(str(file.locate()), f"{packages}/{file}")
        _compile(self._at(library), library)

    def add_program(self, place: str, path: str) -> None:
        if os.path.dirname(path) in SYSTEM_FOLDERS:
            self._copy(path, place)
            return
        if not _SYSTEM.fullmatch(path):
            prefix = os.path.dirname(os.path.dirname(os.path.realpath(path)))
            self._prefixes.setdefault(prefix, f"/usr/lib/{len(self._prefixes)}")
        if moved := self.add(os.path.realpath(path)):
            self._link(place, moved)
        else:
            self._copy(path, place)

    def add_git(self, git: str) -> None:
        helpers = _output(git, "--exec-path").strip()
        scripts = [
            path.name for path in Path(helpers).glob("git-*") if path.is_file() and not is_binary(path)
        ]
        for name in (*_GIT_HELPERS, "git-sh-i18n--envsubst", *scripts) if helpers else ():
            self.add(f"{helpers}/{name}")
        self.add(os.path.normpath(f"{helpers}/../../share/git-core/templates"))

    def add_all(self, pattern: str) -> None:
        for path in glob.glob(pattern):
            self.add(path)

    def add(self, path: str) -> str | None:
        place = self._place_of(path)
        if place:
            self._copy(path, place)
        return place

    def add_libraries(self) -> None:
        libraries = _libraries(self._binaries)
        standard = next((os.path.dirname(p) for p in libraries if "/libc.so" in p), "/usr/lib")
        known = set(self._binaries)
        for name in _LOADED_LATER:
            self.add(f"{standard}/{name}")
        libraries += _libraries(path for path in self._binaries - known if "/gconv/" not in path)
        places = [(path, self.add(path)) for path in libraries]
        for path, place in places:  # the host's search paths lead nowhere in the box
            fallback = f"{self._place_of(standard + '/')}/{os.path.basename(path)}"
            if place:
                self._link(fallback, place)
            else:
                self._copy(path, fallback)

    def _place_of(self, path: str) -> str | None:
        if system := _SYSTEM.fullmatch(path):
            return os.path.normpath("/usr" + system[1])
        path = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
        for prefix, place in self._prefixes.items():
            if path.startswith(prefix + "/"):
                return place + path[len(prefix) :]
        return None

    def _relocated(self, data: bytes) -> bytes:
        """Rewrites the paths that were compiled in. Extra slashes keep every length the same."""
        for prefix, place in self._prefixes.items():
            old = os.fsencode(prefix)
            if len(old) >= len(place):
                data = data.replace(old, place.encode().rjust(len(old), b"/"))
        return data

    def _at(self, place: str) -> Path:
        return self._folder / place.lstrip("/")

    def _link(self, place: str, target: str) -> None:
        if not os.path.lexists(self._at(place)):
            self._at(place).parent.mkdir(parents=True, exist_ok=True)
            self._at(place).symlink_to(target)

    def _copy(self, source: str, place: str, depth: int = 0) -> None:
        target = self._at(place)
        if os.path.isdir(source):
            for name in os.listdir(source) if depth < 12 else ():
                if not _LEFT_OUT.fullmatch(name) and name not in ("posix", "right", "localtime"):
                    self._copy(f"{source}/{name}", f"{place}/{name}", depth + 1)
        elif os.path.isfile(source) and os.access(source, os.R_OK) and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            real = os.path.realpath(source)
            if real in self._copies:
                os.link(self._copies[real], target)
                return
            status = os.stat(real)
            if any(real.startswith(prefix + "/") for prefix in self._prefixes):
                target.write_bytes(self._relocated(Path(real).read_bytes()))
            else:
                shutil.copyfile(real, target)
            os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))  # keeps compiled Python valid
            target.chmod(0o755 if status.st_mode & 0o100 else 0o644)
            self._copies[real] = target
            if (status.st_mode & 0o100 or ".so" in target.name) and is_binary(real):
                self._binaries.add(real)


def _index_libraries(folder: Path) -> None:
    """Without the loader's cache, every program would begin with some forty failed, traced probes."""
    for name in ("lib", "lib64"):
        (folder / name).symlink_to(f"usr/{name}")
    if ldconfig := shutil.which("ldconfig", path=":".join(SYSTEM_FOLDERS)):
        _output(ldconfig, "-X", "-i", "-r", str(folder), "-C", limits.LOADER_CACHE)


def _libraries(binaries: Iterable[str]) -> list[str]:
    listing = _output(shutil.which("ldd") or "/usr/bin/ldd", *sorted(binaries))
    return list(dict.fromkeys(re.findall(r"^\t(?:\S+ => )?(/.*) \(0x", listing, re.MULTILINE)))


def _output(*command: str) -> str:
    variables = {k: v for k, v in os.environ.items() if k in ("PATH", "LD_LIBRARY_PATH")}
    return subprocess.run(command, capture_output=True, env=variables, text=True, cwd="/", check=False).stdout


def _compile(folder: Path, place: str) -> None:
    """Without this, every run would compile what it imports anew."""
    prefix, sys.pycache_prefix = sys.pycache_prefix, None
    try:
        compileall.compile_dir(folder, ddir=place, quiet=2, optimize=0)
    finally:
        sys.pycache_prefix = prefix
