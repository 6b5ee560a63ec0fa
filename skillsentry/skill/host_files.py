"""Tells from a path alone what a file of a package is to the hosts."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from skillsentry.config.agent_hosts import of_every_host

Kind = Literal["manifests", "marketplaces", "parts", "settings"]
ROOT_KINDS: tuple[Kind, ...] = ("manifests", "marketplaces", "parts")  # the most telling first


def root_for(path: str, kinds: Iterable[Kind] = ROOT_KINDS) -> str | None:
    """The plugin or project that the file speaks for, if it is of one of these kinds."""
    roots = (match[1] or "" for kind in kinds if (match := _pattern(kind).fullmatch(path)))
    return min(roots, key=len, default=None)


def is_settings(path: str) -> bool:
    return root_for(path, (*ROOT_KINDS, "settings")) is not None


@cache
def _pattern(kind: Kind) -> re.Pattern[str]:
    globs = of_every_host(lambda host: getattr(host.package, kind))
    patterns = (re.sub("^/", "^", re.escape(glob).replace(r"\*", "[^/]+")) for glob in globs)
    return re.compile(rf"(?:(.*?)/)??(?:{'|'.join(patterns)})")
