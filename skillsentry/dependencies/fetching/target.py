"""The box's Python and processor, which decide the wheels and markers that fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from packaging import tags
from packaging.markers import Marker

_SYSTEMS = (("linux", "Linux", "posix"), ("darwin", "Darwin", "posix"), ("win32", "Windows", "nt"))
_OLD_NAMES = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class Target:
    python: tuple[int, int, int]
    machine: str
    glibc: int  # the minor version

    @property
    def version(self) -> str:
        return ".".join(map(str, self.python))

    @property
    def processor(self) -> str:
        """As npm names it."""
        return {"x86_64": "x64", "aarch64": "arm64"}.get(self.machine, self.machine)

    @cached_property
    def ranks(self) -> dict[tags.Tag, int]:
        """The lower, the better a wheel fits."""
        python, platforms = self.python[:2], list(self._platforms())
        name = "cp{}{}".format(*python)
        every = (
            *tags.cpython_tags(python, [name], platforms),
            *tags.compatible_tags(python, name, platforms),
        )
        return {tag: rank for rank, tag in enumerate(every)}

    def applies(self, marker: Marker | None, extra: str) -> bool:
        """On any system, since the user's need not be the box's."""
        shared = {
            "extra": extra,
            "python_version": self.version.rpartition(".")[0],
            "python_full_version": self.version,
            "implementation_name": "cpython",
            "implementation_version": self.version,
            "platform_python_implementation": "CPython",
            "platform_machine": self.machine,
        }
        systems = (
            dict(zip(("sys_platform", "platform_system", "os_name"), names, strict=True))
            for names in _SYSTEMS
        )
        try:
            return marker is None or any(marker.evaluate(shared | system) for system in systems)
        except (ValueError, KeyError):
            return True

    def _platforms(self) -> Iterator[str]:
        for minor in range(self.glibc, 4, -1):
            yield f"manylinux_2_{minor}_{self.machine}"
            if minor in _OLD_NAMES:
                yield f"{_OLD_NAMES[minor]}_{self.machine}"
        yield f"linux_{self.machine}"
