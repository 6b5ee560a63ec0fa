"""Opens the first box that passes its self-check."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace

from skillsentry.domain.box import Runtime
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.sandbox import remedies, selfcheck
from skillsentry.sandbox.pool import Backend, MonitorPool
from skillsentry.sandbox.runtime import esbuild, recipe

BACKENDS = ("bubblewrap", "docker")

Progress = Callable[[str], None]


@dataclass(frozen=True)
class BoxOptions:
    backend: str = "auto"
    image: str | None = None  # a Docker image to use in place of ours
    runtime: str | None = None  # a Docker runtime, such as kata
    thorough: bool = False  # whether every byte of the cached runtime is checked


def open_box(options: BoxOptions, progress: Progress | None = None) -> MonitorPool:
    failures: dict[str, InfrastructureError] = {}
    for name in candidates(options):
        try:
            return open_backend(name, options, progress)
        except InfrastructureError as error:
            if error.remedy == remedies.FETCH:  # the other box needs the same runtime
                raise
            failures[name] = error
    causes = " ".join(f"{name}: {str(error).rstrip('.')}." for name, error in failures.items())
    raise InfrastructureError(f"No usable box. {causes}", " ".join(e.remedy for e in failures.values()))


def set_up(options: BoxOptions, everything: bool, progress: Progress) -> tuple[Runtime, list[str]]:
    """Fetches, checks and repairs the base, and on request the other layers, which it returns."""
    layers = [name for name in recipe.layers() if name != recipe.BASE and everything and not options.image]
    box = open_box(replace(options, thorough=True), progress)
    try:
        esbuild.executable()
        for layer in layers:
            box.provide(layer)
    finally:
        box.close()
    return box.runtime, layers


def candidates(options: BoxOptions) -> tuple[str, ...]:
    if options.backend not in ("auto", *BACKENDS):
        raise InputError(f"Unknown sandbox {options.backend!r}: choose auto, bubblewrap or docker.")
    if options.image or options.runtime:
        if options.backend == "bubblewrap":
            raise InputError("An image or a runtime can only be used with the docker sandbox.")
        return ("docker",)
    return BACKENDS if options.backend == "auto" else (options.backend,)


def open_backend(name: str, options: BoxOptions, progress: Progress | None) -> MonitorPool:
    box = MonitorPool(_backend(name, options, progress or (lambda _: None)))
    try:
        selfcheck.quick(box)
    except BaseException:
        box.close()
        raise
    return box


def _backend(name: str, options: BoxOptions, progress: Progress) -> Backend:
    if name == "docker":
        from skillsentry.sandbox.backends.docker.backend import Docker

        return Docker(options.image, options.runtime, progress)
    if not sys.platform.startswith("linux"):
        raise InfrastructureError("It runs only on Linux.", remedies.DOCKER_ENGINE)
    from skillsentry.sandbox.backends.bubblewrap.backend import Bubblewrap

    return Bubblewrap(progress, options.thorough)
