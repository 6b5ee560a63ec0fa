"""Finds the box's image, and builds it on first use."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import docker
import docker.errors
from docker.credentials import StoreError

from skillsentry.config.bundled import DOCKER
from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.backends.docker.engine import attempting
from skillsentry.sandbox.link import one_line
from skillsentry.sandbox.runtime import contents

BASE_VARIABLE = "SKILLSENTRY_DOCKER_BASE"


def find(client: docker.DockerClient, name: str) -> dict[str, Any]:
    with attempting(f"use the image {name}", remedies.DOCKER_IMAGE):
        return dict(client.images.get(name).attrs)


def ours(client: docker.DockerClient, progress: Callable[[str], None]) -> str:
    """Its tag follows the recipe and the base, so a change to either builds anew."""
    base = os.environ.get(BASE_VARIABLE, "")
    tag = "skillsentry-box:" + hashlib.sha256((contents.digest(DOCKER) + base).encode()).hexdigest()[:16]
    with attempting("build the box's image", remedies.DOCKER_BUILD):
        try:
            client.images.get(tag)
        except docker.errors.ImageNotFound:
            progress("Building the box's Docker image (first use only, a few minutes)")
            _build(client, tag, base, progress)
    return tag


def _build(client: docker.DockerClient, tag: str, base: str, progress: Callable[[str], None]) -> None:
    has_bridge = any(network["Name"] == "bridge" for network in client.api.networks())
    start = partial(
        client.api.build,
        path=str(DOCKER),
        tag=tag,
        buildargs={"BASE": base} if base else {},
        network_mode=None if has_bridge else "host",
        forcerm=True,
        rm=True,
        decode=True,
    )
    try:
        entries = start()
    except docker.errors.APIError:
        raise
    except (StoreError, docker.errors.DockerException, ValueError):
        # The SDK first asks every credential helper for its logins. A public base image needs none.
        _forget_logins(client)
        entries = start()
    last = ""
    for entry in entries:
        if "error" in entry:
            cause = one_line(f"{last} {entry['error'][:200]}")
            raise InfrastructureError(f"Cannot build the box's image: {cause}", remedies.DOCKER_BUILD)
        text = entry.get("stream", "").strip()
        if text.startswith(("Step ", "Fetched ")):
            progress(one_line(text[:80]))
        elif text and not text.startswith(("--->", "Removing intermediate")):
            last = text[-200:]


def _forget_logins(client: docker.DockerClient) -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "config.json")
        # With no entry at all, the SDK would read the user's file again.
        settings.write_text(json.dumps({"auths": {"none.invalid": {}}}))
        client.api.reload_config(str(settings))
