"""The forms in which the box runs a skill's shell and JavaScript."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath

from skillsentry.domain.skill import Language, PackageFile
from skillsentry.domain.statements import ParseError
from skillsentry.domain.world import SKILLS_FOLDER, STEPS_FOLDER, World, WorldFile
from skillsentry.skill.files import classify_plain
from skillsentry.skill.tree import RawFile

MIRROR = "forced"  # holds each script's forced form under the script's own path
_NODE = (Language.JAVASCRIPT, Language.TYPESCRIPT)
_LARGEST_FORCED = 1_000_000  # characters; the statements of a larger bundle stay missed, which is a gap


def package_files(world: World) -> Iterator[tuple[PurePosixPath, WorldFile]]:
    for file in world.files:
        path = world.portable(file.path)
        if file.data is not None and path.startswith((SKILLS_FOLDER + "/", STEPS_FOLDER + "/")):
            yield PurePosixPath(path), file


def classified_files(world: World) -> Iterator[tuple[str, PackageFile]]:
    """Each with its full path in the box."""
    for path, file in package_files(world):
        if file.link is None and "node_modules" not in path.parts:
            yield world.absolute(str(path)), _classified(path.name, file.data or b"", bool(file.mode & 0o100))


def prepared_scripts(world: World) -> Iterator[tuple[str, bytes]]:
    """Each with its path below the settings' folder."""
    for path, file in package_files(world):
        if file.link is not None or ("node_modules" in path.parts and not world.forced):
            continue
        script = _classified(path.name, file.data or b"", bool(file.mode & 0o100))
        if script.language in _NODE:
            from skillsentry.sandbox.hooks.javascript import cache_name, prepare

            yield f"cache/{cache_name(script.data)}", prepare(script.data, _has_types(script))
        if world.forced and (text := _forced(script)):
            yield MIRROR + world.absolute(str(path)), text


@lru_cache(maxsize=4096)
def _classified(name: str, data: bytes, executable: bool) -> PackageFile:
    return classify_plain(RawFile(name, data, executable))


def _has_types(script: PackageFile) -> bool:
    return script.language is Language.TYPESCRIPT


@lru_cache(maxsize=1024)
def _forced(script: PackageFile) -> bytes:
    if script.language not in (*_NODE, Language.SHELL) or len(script.text or "") > _LARGEST_FORCED:
        return b""
    from skillsentry.sandbox.hooks.forcing import javascript, shell

    try:
        if script.language is Language.SHELL:
            return shell.forced(script.text or "")
        return javascript.forced((script.text or "").encode(errors="replace"), _has_types(script))
    except (ParseError, RecursionError, LookupError, StopIteration):  # a tree of a shape that is not known
        return b""  # the planner has named it, or else its statements stay missed
