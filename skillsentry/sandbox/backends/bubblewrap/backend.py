"""Starts monitors under bubblewrap."""

import contextlib
import os
import platform
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.link import PATIENCE
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import contents
from skillsentry.sandbox.runtime.cache import Cache
from skillsentry.sandbox.runtime.survey import TOOLS, survey

_NOBODY = 65534
_PYTHON = f"{limits.REAL_PROGRAMS}/python3"
_LEAVE_ROOT = (
    f"import os,sys;os.setgroups([]);os.setgid({_NOBODY});os.setuid({_NOBODY});"
    "os.execv(sys.argv[1],sys.argv[1:])"
)


class Bubblewrap:
    name = "bubblewrap"

    def __init__(self, progress: Callable[[str], None]) -> None:
        host = survey()
        if missing := [name for name in (*TOOLS, "bash") if name not in host.programs]:
            raise InfrastructureError(f"Not installed: {', '.join(missing)}.", remedies.INSTALL)
        ours = contents.digest(contents.MONITOR, contents.PAYLOAD)
        self.identity = f"{host.identity}-{ours}"
        self.description = f"bubblewrap, with this machine's programs and Python {platform.python_version()}"
        self._bwrap = host.programs["bwrap"]

        def build_runtime(folder: Path) -> None:
            from skillsentry.sandbox.runtime import tree

            progress("Copying the box's programs (first use only)")
            tree.build_runtime(folder, host)

        def build_payload(folder: Path) -> None:
            from skillsentry.sandbox.runtime import tree

            tree.build_payload(folder)

        try:
            self._cache = Cache()
            self._runtime = self._cache.get(host.identity, build_runtime)
            self._ours = self._cache.get(f"{ours}-{sys.implementation.cache_tag}", build_payload)
        except OSError as error:
            raise InfrastructureError(
                f"Cannot prepare the box's programs: {error}", remedies.CACHE
            ) from error

    def key(self, hostname: str) -> str:
        return ""

    def remedy(self, complaint: str) -> str:
        return remedies.for_bubblewrap(complaint)

    def start(self, hostname: str) -> "_ProcessPipe":
        try:
            return _ProcessPipe(self._command())
        except OSError as error:
            raise InfrastructureError(f"Cannot start bubblewrap: {error}", self.remedy(str(error))) from error

    def close(self) -> None:
        self._cache.close()

    def _command(self) -> list[str]:
        mounts = _mounts(f"{self._runtime}/usr", f"{self._ours}/payload", f"{self._ours}/monitor")
        if os.geteuid() != 0:
            return [self._bwrap, *mounts, *_SEAL]
        # Root's subject would own the host's files. A first bubblewrap brings ours within nobody's reach.
        stage = [*mounts, "--bind", "/proc", "/proc", "--dev-bind", "/dev", "/dev"]
        inner = ["/usr/sbin/bwrap", *_mounts("/usr", limits.PAYLOAD, "/monitor"), *_SEAL]
        return [self._bwrap, *stage, _PYTHON, "-I", "-S", "-c", _LEAVE_ROOT, *inner]


def _mounts(runtime: str, payload: str, monitor: str) -> list[str]:
    links = [word for name in ("bin", "lib", "lib64") for word in ("--symlink", f"usr/{name}", f"/{name}")]
    return [
        *("--ro-bind", runtime, "/usr"),
        *("--ro-bind", payload, limits.PAYLOAD),
        *("--ro-bind", monitor, "/monitor"),
        *links,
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
