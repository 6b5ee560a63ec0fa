"""What an archive says about itself."""

import configparser
import posixpath
import re
from dataclasses import dataclass
from email import message_from_bytes

from skillsentry.dependencies.fetching.archives import Members
from skillsentry.skill.structured import items, mapping, parse_json, parse_toml, text_of

_PROGRAM = re.compile(r"\w[\w.+-]{0,99}", re.ASCII)


@dataclass(frozen=True)
class BuildSystem:
    requires: tuple[str, ...]
    backend: str
    path: tuple[str, ...]


def _text(members: Members, path: str) -> str:
    return members[path].data.decode("utf-8-sig", errors="replace") if path in members else ""


def _in_dist_info(wheel: Members, name: str) -> list[str]:
    return [path for path in wheel if re.fullmatch(rf"[^/]+\.dist-info/{re.escape(name)}", path)]


def python_requirements(members: Members) -> list[str]:
    """A wheel's, or as much as a source package says before it is built."""
    paths = [path for path in (*_in_dist_info(members, "METADATA"), "PKG-INFO") if path in members]
    fields = (message_from_bytes(members[path].data).get_all("Requires-Dist", []) for path in paths)
    return [" ".join(str(line).split()) for lines in fields for line in lines]


def console_scripts(wheel: Members) -> dict[str, str]:
    parser = configparser.RawConfigParser(delimiters=("=",), strict=False)
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    try:
        parser.read_string("\n".join(_text(wheel, path) for path in _in_dist_info(wheel, "entry_points.txt")))
    except configparser.Error:
        return {}
    groups = (parser[group] for group in ("gui_scripts", "console_scripts") if group in parser)
    return {name: target for group in groups for name, target in group.items() if is_program_name(name)}


def build_system(source: Members) -> BuildSystem:
    table = mapping(mapping(parse_toml(_text(source, "pyproject.toml"))).get("build-system"))
    return BuildSystem(
        tuple(map(text_of, items(table.get("requires")))),
        text_of(table.get("build-backend")) or "setuptools.build_meta:__legacy__",
        tuple(map(text_of, items(table.get("backend-path")))),
    )


def npm_manifest(members: Members) -> dict[str, object]:
    return dict(mapping(parse_json(_text(members, "package.json"))))


def install_scripts(members: Members) -> dict[str, str]:
    scripts = mapping(npm_manifest(members).get("scripts"))
    found = {event: text_of(scripts.get(event)) for event in ("preinstall", "install", "postinstall")}
    return {event: code.replace("\0", "") for event, code in found.items() if code}


def npm_programs(name: str, members: Members) -> dict[str, str]:
    given = npm_manifest(members).get("bin")
    named = {
        posixpath.basename(key): posixpath.normpath(text_of(v))
        for key, v in (mapping(given) or {name: given}).items()
    }
    return {program: path for program, path in named.items() if is_program_name(program) and path in members}


def is_program_name(name: str) -> bool:
    return _PROGRAM.fullmatch(name) is not None
