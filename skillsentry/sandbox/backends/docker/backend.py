"""Starts monitors in Docker containers: no network, no host mounts, no privileged mode."""

import contextlib
import io
import struct
import tarfile
import threading
from collections.abc import Callable
from typing import Any

import docker

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.backends.docker import engine, image, named_pipe
from skillsentry.sandbox.link import PATIENCE
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import contents, supply

LABEL = "skillsentry.box"
_MONITOR_FOLDER = "/usr/lib/.init"
# The monitor's. The subject has none.
_CAPABILITIES = [
    "CHOWN", "DAC_OVERRIDE", "FOWNER", "KILL", "NET_ADMIN", "NET_BIND_SERVICE", "SETGID", "SETUID",
    "SYS_PTRACE",
]  # fmt: skip
_MEMORY_BACKSTOP = 3 * limits.MEMORY  # the subject's share, its folders and the monitor
_FRAME = struct.Struct("!BxxxI")
_STANDARD_OUTPUT = 1


class Docker:
    name = "docker"

    def __init__(self, chosen: str | None, runtime: str | None, progress: Callable[[str], None]) -> None:
        self._client = engine.connect()
        self._is_podman = engine.is_podman(self._client)
        if runtime and self._is_podman:
            raise InfrastructureError(f"Podman would ignore the runtime {runtime}.", remedies.PODMAN_RUNTIME)
        self._runtime = runtime
        self._remedy = (
            remedies.DOCKER_RUNTIME if runtime else remedies.DOCKER_IMAGE if chosen else remedies.DOCTOR
        )
        name = chosen or image.ours(self._client, progress)
        self._image: str = image.find(self._client, name)["Id"]
        self._chosen, self._progress = chosen, progress
        self._building = threading.Lock()
        self.machine = engine.machine(self._client)
        ours = contents.digest(contents.MONITOR, contents.PAYLOAD)
        self.identity = "-".join(filter(None, [self._image.rpartition(":")[2][:16], ours, runtime]))
        engine_name = "Podman" if self._is_podman else "Docker"
        content = f"the image {chosen}" if chosen else supply.description(self.machine)
        self.description = f"{engine_name}, with {content}" + (f", under {runtime}" if runtime else "")
        self._archive = _archive()

    def provide(self, layer: str) -> None:
        self._image_with((layer,))

    def key(self, hostname: str) -> str:
        return hostname  # a container cannot change its name

    def remedy(self, complaint: str) -> str:
        try:
            self._client.ping()
        except engine.FAILURES:
            return remedies.DOCKER_ENGINE
        return self._remedy

    def start(self, hostname: str, layers: tuple[str, ...]) -> "_ContainerPipe":
        api, settings = self._client.api, self._settings(hostname, self._image_with(layers))
        with engine.attempting("start a container", self._remedy):
            container = api.create_container_from_config(settings)["Id"]  # type: ignore[no-untyped-call]
            pipe = _ContainerPipe(api, container)
            try:
                api.put_archive(container, "/", self._archive)
                pipe.attach()
                api.start(container)
            except BaseException:
                pipe.close()
                raise
        return pipe

    def close(self) -> None:
        self._client.close()

    def _image_with(self, layers: tuple[str, ...]) -> str:
        if self._chosen or not layers:
            return self._image
        with self._building:
            return image.ours(self._client, self._progress, layers)

    def _settings(self, hostname: str, name: str) -> dict[str, Any]:
        """Written out, as the SDK's helper would add the user's proxy settings to the environment."""
        folder = f"rw,exec,nosuid,nodev,size={limits.FOLDER_SIZE}"
        if not self._is_podman:  # it refuses the option, and there the memory limit holds a flood of files
            folder += f",nr_inodes={limits.FOLDER_ENTRIES}"
        return {
            "Image": name,
            "Entrypoint": ["python3"],
            "Cmd": contents.start_monitor(_MONITOR_FOLDER, "flat"),
            "Hostname": hostname,
            "User": "0:0",
            "WorkingDir": "/",
            "Labels": {LABEL: ""},
            "Healthcheck": {"Test": ["NONE"]},
            # When we die, the monitor's input closes, it ends, and the engine removes the container.
            **dict.fromkeys(("OpenStdin", "StdinOnce", "AttachStdin", "AttachStdout", "AttachStderr"), True),
            "HostConfig": {
                "AutoRemove": True,
                "NetworkMode": "none",
                "IpcMode": "none",
                "CapDrop": ["ALL"],
                "CapAdd": _CAPABILITIES,
                "SecurityOpt": ["no-new-privileges"],
                "Sysctls": limits.NETWORK_SETTINGS,
                "Tmpfs": dict.fromkeys(limits.WRITABLE, folder),
                "Memory": _MEMORY_BACKSTOP,
                "MemorySwap": _MEMORY_BACKSTOP,
                "PidsLimit": limits.TASKS_BACKSTOP + limits.CONNECTIONS,
                "LogConfig": {"Type": "none"},
                "Runtime": self._runtime or "",
            },
        }


def _archive() -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        private = tarfile.TarInfo(_MONITOR_FOLDER[1:])
        private.type, private.mode = tarfile.DIRTYPE, 0o700
        archive.addfile(private)
        places = {
            contents.MONITOR: f"{_MONITOR_FOLDER}/{contents.MONITOR_PACKAGE}",
            contents.PAYLOAD: limits.PAYLOAD,
        }
        for source, place in places.items():
            for name, data in contents.files_in(source):
                member = tarfile.TarInfo(f"{place[1:]}/{name}")
                member.size, member.mode = len(data), 0o755
                archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


class _ContainerPipe:
    def __init__(self, api: docker.APIClient, container: str) -> None:
        self._api = api
        self._container = container
        self._stream: Any = None
        self._socket: Any = None
        self._errors = b""
        self._channel = self._left = 0  # of the engine's current frame
        self._closed = threading.Lock()

    def attach(self) -> None:
        streams = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
        self._stream = self._api.attach_socket(self._container, streams)
        self._socket = getattr(self._stream, "_sock", self._stream)
        if self._api.base_url == named_pipe.ADDRESS:
            self._socket = named_pipe.NamedPipe(self._socket)

    def write(self, data: bytes) -> None:
        self._socket.settimeout(PATIENCE)
        self._socket.sendall(data)

    def read(self, size: int, seconds: float) -> bytes:
        self._socket.settimeout(seconds)
        while True:
            if not self._left:
                head = b""
                while len(head) < _FRAME.size:
                    if not (part := self._socket.recv(_FRAME.size - len(head))):
                        return b""
                    head += part
                self._channel, self._left = _FRAME.unpack(head)
                continue
            data: bytes = self._socket.recv(
                min(self._left, size if self._channel == _STANDARD_OUTPUT else 4096)
            )
            self._left -= len(data)
            if self._channel == _STANDARD_OUTPUT or not data:
                return data
            self._errors = (self._errors + data)[-4096:]

    def complaint(self) -> str:
        return self._errors.decode(errors="replace")

    def close(self) -> None:
        if not self._closed.acquire(blocking=False):
            return
        with contextlib.suppress(*engine.FAILURES):  # it may be gone already, or its engine
            self._api.remove_container(self._container, force=True, v=True)
        if self._socket is not None:
            with contextlib.suppress(OSError):
                self._socket.shutdown(2)
            self._socket.close()
