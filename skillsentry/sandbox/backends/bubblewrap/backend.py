"""Starts monitors under bubblewrap."""

import contextlib
import os
import platform
import signal
import socket
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.link import PATIENCE
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import contents, recipe, supply
from skillsentry.sandbox.runtime.cache import Cache

_NOBODY = 65534
_BWRAP = "/usr/sbin/bwrap"
_PYTHON = f"{limits.REAL_PROGRAMS}/python3"
_LEAVE_ROOT = (
    f"import os,sys;os.setgroups([]);os.setgid({_NOBODY});os.setuid({_NOBODY});"
    "os.execv(sys.argv[1],sys.argv[1:])"
)


class Bubblewrap:
    name = "bubblewrap"

    def __init__(self, progress: Callable[[str], None], thorough: bool = False) -> None:
        self.machine = machine = platform.machine()
        self._progress = progress
        self._cache = Cache(thorough)
        self._layers: dict[str, Path] = {}
        self._base = self._layer(recipe.BASE)
        ours = contents.digest(contents.MONITOR, contents.PAYLOAD)
        self.identity = f"{self._base.name}-{ours}"
        self.description = f"bubblewrap, with {supply.description(machine)}"

        def build_payload(folder: Path) -> None:
            from skillsentry.sandbox.backends.bubblewrap import folders

            folders.build_payload(folder, self._base, machine)

        with _preparing():
            self._ours = self._cache.get(self.identity, build_payload)
        self._cache.prune(keep=(supply.identity(layer, machine) for layer in supply.known_layers(machine)))

    def provide(self, layer: str) -> None:
        self._layer(layer)

    def key(self, hostname: str) -> str:
        return ""

    def remedy(self, complaint: str) -> str:
        return remedies.for_bubblewrap(complaint)

    def start(self, hostname: str, layers: tuple[str, ...]) -> "_ProcessPipe":
        command = self._command(layers)
        try:
            return _ProcessPipe(command)
        except OSError as error:
            raise InfrastructureError(f"Cannot start bubblewrap: {error}", self.remedy(str(error))) from error

    def close(self) -> None:
        self._cache.close()

    def _layer(self, layer: str) -> Path:
        def build(folder: Path) -> None:
            from skillsentry.sandbox.backends.bubblewrap import folders

            folders.build_layer(folder, layer, self.machine, self._progress)

        if layer not in self._layers:
            with _preparing():
                self._layers[layer] = self._cache.get(supply.identity(layer, self.machine), build)
        return self._layers[layer]

    def _command(self, layers: tuple[str, ...]) -> list[str]:
        bwrap = recipe.outside_the_box(str(self._base), self.machine, _BWRAP)
        mounts = _mounts(f"{self._base}/usr", f"{self._ours}/payload", f"{self._ours}/monitor")
        for layer in layers:
            mounts += ["--ro-bind", f"{self._layer(layer)}{recipe.prefix(layer)}", recipe.prefix(layer)]
        if os.geteuid() != 0:
            return [*bwrap, *mounts, *_SEAL]
        # Root's subject would own the host's files. A first bubblewrap brings ours within nobody's reach.
        stage = [*mounts, "--bind", "/proc", "/proc", "--dev-bind", "/dev", "/dev"]
        inner = [_BWRAP, *_mounts("/usr", limits.PAYLOAD, "/monitor"), *_SEAL]
        return [*bwrap, *stage, _PYTHON, "-I", "-S", "-c", _LEAVE_ROOT, *inner]


@contextlib.contextmanager
def _preparing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InfrastructureError(f"Cannot prepare the box's runtime: {error}", remedies.CACHE) from error


def _mounts(runtime: str, payload: str, monitor: str) -> list[str]:
    links = [word for name in ("bin", "lib", "lib64") for word in ("--symlink", f"usr/{name}", f"/{name}")]
    return [
        *("--ro-bind", runtime, "/usr"),
        *("--ro-bind", payload, limits.PAYLOAD),
        *("--ro-bind", monitor, "/monitor"),
        *links,
        *("--dir", "/etc", "--symlink", limits.LOADER_CACHE, "/etc/ld.so.cache"),
        *("--dir", "/tmp", "--chdir", "/"),
    ]


# No --die-with-parent: it would fire when the starting thread ends. The monitor ends when its pipe closes.
_SEAL = [
    *("--unshare-all", "--unshare-user", "--as-pid-1", "--hostname", "localhost"),
    *("--uid", str(limits.SUBJECT_ID), "--gid", str(limits.SUBJECT_ID), "--cap-add", "ALL"),
    *("--proc", "/proc", "--dev", "/dev", "--dir", "/box"),
    *("--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin"),
    _PYTHON,
    *contents.start_monitor("/monitor", "nested"),
]


class _ProcessPipe:
    def __init__(self, command: list[str]) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._complaint = ""
        self._closing = threading.Lock()
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=self._errors,
                env={},
                start_new_session=True,
            )

    def write(self, data: bytes) -> None:
        self._socket.settimeout(PATIENCE)
        self._socket.sendall(data)

    def read(self, size: int, seconds: float) -> bytes:
        self._socket.settimeout(seconds)
        return self._socket.recv(size)

    def complaint(self) -> str:
        return self._complaint

    def close(self) -> None:
        with self._closing:
            if self._errors.closed:
                return
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            try:
                self._process.wait(5)
            except subprocess.TimeoutExpired:
                os.killpg(self._process.pid, signal.SIGKILL)
                self._process.wait()
            self._socket.close()
            with self._errors:
                self._complaint = os.pread(self._errors.fileno(), 4096, 0).decode(errors="replace")
