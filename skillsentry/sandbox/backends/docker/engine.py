"""Reaches the Docker engine, and turns its failures into ours."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import docker
import docker.errors
import urllib3.exceptions

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.backends.docker.named_pipe import windows_errors
from skillsentry.sandbox.link import one_line

FAILURES: tuple[type[Exception], ...] = (
    docker.errors.DockerException,
    urllib3.exceptions.HTTPError,
    OSError,
    *windows_errors(),
)
_PATIENCE = 300  # seconds: an engine on a busy machine is slow, not dead


def connect() -> docker.DockerClient:
    try:
        if address := _address_of_context():
            return docker.DockerClient(base_url=address, version="auto", timeout=_PATIENCE)
        return docker.from_env(timeout=_PATIENCE)
    except (docker.errors.InvalidConfigFile, ValueError) as error:
        raise InfrastructureError(
            f"Docker's settings are damaged: {error}", remedies.DOCKER_SETTINGS
        ) from error
    except FAILURES as error:
        if "Permission denied" in str(error):
            raise InfrastructureError(
                "No permission on the Docker socket.", remedies.DOCKER_SOCKET
            ) from error
        raise InfrastructureError("No Docker engine answers.", remedies.DOCKER_ENGINE) from error


def is_podman(client: docker.DockerClient) -> bool:
    with attempting("ask for the engine's version", remedies.DOCKER_ENGINE):
        return any("Podman" in part["Name"] for part in client.version().get("Components") or ())


def machine(client: docker.DockerClient) -> str:
    with attempting("ask for the engine's version", remedies.DOCKER_ENGINE):
        name = str(client.version()["Arch"])
    return {"amd64": "x86_64", "arm64": "aarch64"}.get(name, name)


@contextmanager
def attempting(what: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except docker.errors.APIError as error:
        raise InfrastructureError(f"Cannot {what}: {one_line(str(error.explanation))}", remedy) from error
    except FAILURES as error:
        raise InfrastructureError(
            f"Cannot {what}: the Docker engine stopped answering.", remedies.DOCKER_ENGINE
        ) from error


def _address_of_context() -> str | None:
    """Docker Desktop, Colima and rootless Docker announce their socket as the command line's context."""
    if os.environ.get("DOCKER_HOST"):
        return None
    context = docker.ContextAPI.get_context(os.environ.get("DOCKER_CONTEXT"))
    address = context.Host if context and context.Name != "default" else None
    return address if address and address.startswith(("unix:", "npipe:")) else None
