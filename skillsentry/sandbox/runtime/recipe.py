"""What configs/runtime.yaml asks for: a base, and a layer for each rarer language."""

from typing import Annotated

from pydantic import BeforeValidator

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.world import World

BASE = "base"
HOST = "host"  # no layer: the packages that run outside the box
LOADERS = {"x86_64": "ld-linux-x86-64.so.2", "aarch64": "ld-linux-aarch64.so.1"}

_Words = Annotated[tuple[str, ...], BeforeValidator(str.split)]


class Layer(StrictModel):
    packages: _Words
    programs: _Words
    aliases: dict[str, str] = {}  # noqa: RUF012


class _Recipe(StrictModel):
    version: int
    host: _Words
    layers: dict[str, Layer]


def layers() -> dict[str, Layer]:
    return bundled("runtime.yaml", _Recipe).layers


def packages(layer: str) -> tuple[str, ...]:
    return bundled("runtime.yaml", _Recipe).host if layer == HOST else layers()[layer].packages


def prefix(layer: str) -> str:
    """Where the layer's packages are in the box."""
    return f"/usr/lib/{layer}"


def extra_layers(world: World) -> tuple[str, ...]:
    """Only a world that asks for a layer gets it, so a verdict does not depend on what was fetched before."""
    asked = {p.name for p in world.programs if p.output is None}.difference(world.absent_programs)
    return tuple(name for name, layer in layers().items() if name != BASE and asked & set(layer.programs))


def outside_the_box(root: str, machine: str, program: str) -> list[str]:
    """Starts a program of the base in this folder on the base's libraries, whatever the host has."""
    libraries = f"{root}/usr/lib64:{root}{prefix(BASE)}/lib"
    loader = f"{root}/usr/lib64/{LOADERS[machine]}"
    return [loader, "--inhibit-cache", "--library-path", libraries, root + program]
