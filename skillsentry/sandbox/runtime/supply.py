"""Tells which packages make a layer, and keeps their archives, so that a repair needs no network."""

import contextlib
import hashlib
import os
import secrets
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.runtime import location, lock, recipe
from skillsentry.sandbox.runtime.lock import Package

_BUILDERS = ("tree.py", "unpacking.py")


def packages(layer: str, machine: str) -> tuple[Package, ...]:
    """The lock's. What it lacks for a machine is resolved there once, and recorded with its digests."""
    if machine not in lock.PLATFORMS:
        raise InfrastructureError(f"There is no runtime for {machine}.", remedies.OLD_TOOLS)
    if pinned := lock.locked().get(machine, {}).get(layer):
        return pinned
    record = _record(layer, machine)
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        return lock.read(record)[machine][layer]
    from skillsentry.sandbox.runtime import channel

    resolved = channel.resolve(layer, machine, like=lock.locked()["x86_64"][layer])
    draft = record.with_name(f"{secrets.token_hex(8)}.part")
    draft.write_text(lock.text_of({machine: {layer: resolved}}))
    draft.replace(record)
    return resolved


def known_layers(machine: str) -> list[str]:
    """Those whose packages can be told without asking the channel."""
    pinned = lock.locked().get(machine, {})
    return [layer for layer in recipe.layers() if layer in pinned or _record(layer, machine).exists()]


def is_fetched(layer: str, machine: str) -> bool:
    folder = location.folder(location.ARCHIVES)
    return layer in known_layers(machine) and all(
        (folder / _file_name(p)).exists() for p in packages(layer, machine)
    )


def identity(layer: str, machine: str) -> str:
    """It follows the packages, the recipe and the code that lays them out."""
    code = [Path(__file__).with_name(name).read_text() for name in _BUILDERS]
    return _digest((layer, packages(layer, machine), recipe.layers(), code))


def description(machine: str) -> str:
    versions = {package.name: package.version for package in packages(recipe.BASE, machine)}
    origin = "pinned" if recipe.BASE in lock.locked().get(machine, {}) else "locally resolved"
    return (
        f"the {origin} runtime {identity(recipe.BASE, machine)} "
        f"(Python {versions['python']}, Node.js {versions['nodejs']}, {machine})"
    )


def archives(layer: str, machine: str, progress: Callable[[str], None]) -> dict[Package, Path]:
    """Fetches those that are missing or damaged."""
    from skillsentry.sandbox.runtime import channel

    folder = location.folder(location.ARCHIVES)
    places = {package: folder / _file_name(package) for package in packages(layer, machine)}
    _prune(folder, keep=list(places.values()))
    if missing := {p: path for p, path in places.items() if not channel.is_intact(p, path)}:
        channel.download(missing, f"the {layer} runtime", progress)
    return places


def _record(layer: str, machine: str) -> Path:
    model = _digest(lock.locked()["x86_64"][layer])
    return location.folder(location.ARCHIVES) / f"{layer}-{machine}-{model}.lock"


def _prune(folder: Path, keep: Sequence[Path]) -> None:
    layers = [pins for machine in lock.locked().values() for pins in machine.values()]
    for path in {*keep, *(folder / _file_name(package) for pins in layers for package in pins)}:
        with contextlib.suppress(OSError):
            os.utime(path)
    for path in folder.iterdir():
        with contextlib.suppress(OSError):
            if path.suffix != ".lock" and path.stat().st_mtime < time.time() - location.UNUSED_SECONDS:
                path.unlink()


def _file_name(package: Package) -> str:
    return f"{package.sha256[:16]}-{package.file.rpartition('/')[2]}"


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
