"""The packages that configs/runtime.lock pins: names, versions and digests, and no addresses."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from skillsentry.config.bundled import CONFIGS
from skillsentry.sandbox.runtime.recipe import BASE

FILE = CONFIGS / "runtime.lock"
PYTHON_VERSION = "3.13"
GLIBC_VERSION = "2.34"
# A machine, and conda's name for it. The box is always Linux, and the host may be any of them.
BOXES = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}
PLATFORMS = BOXES | {name: name for name in ("osx-64", "osx-arm64", "win-64")}


class Package(NamedTuple):
    name: str
    version: str
    file: str  # below the channel's root
    size: int
    sha256: str


Pins = dict[str, dict[str, tuple[Package, ...]]]  # by machine, and then by layer


@cache
def locked() -> Pins:
    return read(FILE)


def provided() -> dict[str, str]:
    """The version of each package in the base."""
    return {package.name: package.version for package in locked()["x86_64"][BASE]}


def megabytes(packages: Iterable[Package]) -> int:
    return round(sum(package.size for package in packages) / 1e6)


def read(path: Path) -> Pins:
    return {
        machine: {layer: tuple(Package(**row) for row in rows) for layer, rows in layers.items()}
        for machine, layers in json.loads(path.read_bytes())["machines"].items()
    }


def text_of(pins: Pins) -> str:
    machines = {
        machine: {layer: [package._asdict() for package in packages] for layer, packages in layers.items()}
        for machine, layers in pins.items()
    }
    return (
        json.dumps({"version": 1, "machines": machines}).replace('{"name"', '\n{"name"').replace(" \n", "\n")
        + "\n"
    )
