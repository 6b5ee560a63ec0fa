"""Finds the box's images, and builds them on first use from the runtime's files alone."""

import contextlib
import io
import json
import tarfile
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

import docker
import docker.errors

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.backends.docker import engine
from skillsentry.sandbox.link import one_line
from skillsentry.sandbox.runtime import location, recipe, supply

_REPOSITORY = "skillsentry-box"


def find(client: docker.DockerClient, name: str) -> dict[str, Any]:
    with engine.attempting(f"use the image {name}", remedies.DOCKER_IMAGE):
        return dict(client.images.get(name).attrs)


def ours(client: docker.DockerClient, progress: Callable[[str], None], extras: Sequence[str] = ()) -> str:
    """The base with these layers on it. Its tag follows theirs, so a change builds anew."""
    machine = engine.machine(client)
    base = f"{_REPOSITORY}:{supply.identity(recipe.BASE, machine)}"
    tag = base + "".join(f"-{supply.identity(layer, machine)}" for layer in extras)
    with engine.attempting("build the box's image", remedies.DOCKER_BUILD):
        try:
            client.images.get(tag)
        except docker.errors.ImageNotFound:
            below = ours(client, progress, extras[:-1]) if extras else "scratch"
            with tempfile.TemporaryFile(dir=location.folder(location.ARCHIVES)) as context:
                _write_context(context, below, extras[-1] if extras else recipe.BASE, machine, progress)
                progress("Building the box's Docker image (first use only)")
                _build(client, tag, context)
            _prune(client, base)
    return tag


def _write_context(
    file: IO[bytes], below: str, layer: str, machine: str, progress: Callable[[str], None]
) -> None:
    from skillsentry.sandbox.runtime import tree
    from skillsentry.sandbox.runtime.unpacking import Entry

    steps = [f"FROM {below}", "COPY tree /", "ENV PATH=/usr/local/bin:/usr/bin:/bin"]
    if layer == recipe.BASE:
        steps += [f"RUN {json.dumps(command)}" for command in tree.finishing("", machine)]

    def add(entry: Entry, folder: str = "tree") -> None:
        member = tarfile.TarInfo(folder + entry.path)
        member.type = (
            tarfile.SYMTYPE if entry.link else tarfile.DIRTYPE if entry.data is None else tarfile.REGTYPE
        )
        member.mode, member.mtime, member.linkname = entry.mode, tree.MADE, entry.link
        member.size = len(entry.data or b"")
        archive.addfile(member, io.BytesIO(entry.data or b""))

    try:
        with tarfile.open(fileobj=file, mode="w") as archive:
            add(Entry("Dockerfile", "\n".join(steps).encode()), folder="")
            add(Entry(""))
            tree.lay_out(layer, machine, add, progress)
    except OSError as error:
        raise InfrastructureError(f"Cannot prepare the box's runtime: {error}", remedies.CACHE) from error
    file.seek(0)


def _build(client: docker.DockerClient, tag: str, context: IO[bytes]) -> None:
    _forget_logins(client)
    last = ""
    for entry in client.api.build(
        fileobj=context,
        custom_context=True,
        tag=tag,
        network_mode="none",
        use_config_proxy=False,
        forcerm=True,
        rm=True,
        decode=True,
    ):
        if "error" in entry:
            cause = one_line(f"{last} {entry['error'][:200]}")
            raise InfrastructureError(f"Cannot build the box's image: {cause}", remedies.DOCKER_BUILD)
        text = entry.get("stream", "").strip()
        if text and not text.startswith(("Step ", "--->", "Removing intermediate")):
            last = text[-200:]


def _prune(client: docker.DockerClient, base: str) -> None:
    """Removes earlier runtimes' images. The engine refuses one that a container uses."""
    for listed in client.api.images(_REPOSITORY):
        for tag in listed["RepoTags"] or ():
            is_earlier = tag.rpartition("/")[2].startswith(f"{_REPOSITORY}:") and base not in tag
            if is_earlier and listed["Created"] < time.time() - location.UNUSED_SECONDS:
                with contextlib.suppress(docker.errors.APIError):
                    client.api.remove_image(tag)


def _forget_logins(client: docker.DockerClient) -> None:
    """The SDK would ask every credential helper for its logins, though nothing is pulled."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "config.json")
        # With no entry at all, the SDK would read the user's file again.
        settings.write_text(json.dumps({"auths": {"none.invalid": {}}}))
        client.api.reload_config(str(settings))
