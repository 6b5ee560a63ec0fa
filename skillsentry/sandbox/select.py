"""Opens the first box that passes its self-check."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from skillsentry.domain.box import Box
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.sandbox import remedies, selfcheck
from skillsentry.sandbox.pool import Backend, MonitorPool

BACKENDS = ("bubblewrap", "docker")

Progress = Callable[[str], None]


@dataclass(frozen=True)
class BoxOptions:
    backend: str = "auto"
    image: str | None = None  # a Docker image to use in place of ours
    runtime: str | None = None  # a Docker runtime, such as kata


def open_box(options: BoxOptions, progress: Progress | None = None) -> Box:
    failures: dict[str, InfrastructureError] = {}
    for name in candidates(options):
        try:
            return open_backend(name, options, progress)
        except InfrastructureError as error:
            failures[name] = error
    causes = " ".join(f"{name}: {str(error).rstrip('.')}." for name, error in failures.items())
    raise InfrastructureError(f"No usable box. {causes}", " ".join(e.remedy for e in failures.values()))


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

    return Bubblewrap(progress)
