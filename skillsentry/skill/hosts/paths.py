"""Tells from a path alone what a file of a package is to the hosts."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from skillsentry.config.agent_hosts import of_every_host

Kind = Literal["manifests", "marketplaces", "parts", "modules", "settings"]
ROOT_KINDS: tuple[Kind, ...] = ("manifests", "marketplaces", "parts", "modules")  # the most telling first


def root_for(path: str, kinds: Iterable[Kind] = ROOT_KINDS) -> str | None:
    """The plugin or project that the file speaks for, if it is of one of these kinds."""
    roots = (match[1] or "" for kind in kinds if (match := _pattern(kind).fullmatch(path)))
    return min(roots, key=len, default=None)


def is_kind(path: str, kind: Kind) -> bool:
    return _pattern(kind).fullmatch(path) is not None


def globs_of(kind: Kind) -> tuple[str, ...]:
    return of_every_host(lambda host: getattr(host.package, kind))


def lone_part(folder_name: str, paths: Iterable[str]) -> tuple[str, str] | None:
    """For a host's folder given alone, such as `commands`: where it belongs, and a file of it."""
    places = [
        place + "/"
        for kind in ("parts", "modules")
        for glob in globs_of(kind)
        for place in dict.fromkeys((glob.partition("/")[0], posixpath.dirname(glob)))
        if place.startswith(".") and posixpath.basename(place) == folder_name
    ]
    found = ((place, path) for path in paths for place in places if root_for(place + path) == "")
    return next(found, None)


@cache
def _pattern(kind: Kind) -> re.Pattern[str]:
    patterns = (
        re.sub("^/", "^", re.escape(glob).replace(r"\*\*", ".*").replace(r"\*", "[^/]*"))
        for glob in globs_of(kind)
    )
    return re.compile(rf"(?:(.*?)/)??(?:{'|'.join(patterns)})", re.DOTALL)
