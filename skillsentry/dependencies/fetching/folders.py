"""Lays each fetched package out as a folder of its own in the box."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from skillsentry.dependencies.fetching import metadata
from skillsentry.dependencies.fetching.archives import Archives, Member, Members
from skillsentry.domain.dependencies import Dependency, Registry, State, closure
from skillsentry.domain.world import PACKAGES_FOLDER, PackageFolder, Packages, WorldFile

_TRUST_STORE = "/etc/ssl/certs/ca-certificates.crt"
_DATA = re.compile(r"[^/]+\.data/(\w+)/(.+)")
_MODULE = re.compile(r"((?:[^\W\d]\w*/)*?)([^\W\d]\w*)(?:/__init__)?(?:\.pyc?|(?:\.[\w-]+)?\.so)")
# Wheels ship these by mistake, and nobody imports them.
_NOT_IMPORTED = (
    "test",
    "tests",
    "testing",
    "docs",
    "doc",
    "examples",
    "benchmarks",
    "scripts",
    "setup",
    "conftest",
)
_LAUNCHER = """#!/usr/bin/env python3
import sys
from _runtime import packages
packages.use({keys!r})
from importlib.metadata import EntryPoint
sys.exit(EntryPoint("", {target!r}, "").load()())
"""


def in_the_box(dependencies: Sequence[Dependency], archives: Archives) -> Packages:
    """All that were fetched are there. The skill finds only audited ones, and one release of each name."""
    fetched = {each.key: each for each in dependencies if each.digest}
    folders, programs, runs = list[PackageFolder](), dict[str, str](), dict[str, str]()
    first: dict[tuple[Registry, str], Dependency] = {}
    for package in sorted(fetched.values(), key=lambda each: bool(each.needed_by)):
        lay_out = _python_folder if package.registry is Registry.PYPI else _npm_folder
        files, own = lay_out(package, fetched, archives)
        shape = (package.digest, [(file.path, file.link) for file in files], files[0].data)
        folders.append(PackageFolder(package.key, sha256(ascii(shape).encode()).hexdigest(), tuple(files)))
        if package.state is State.AUDITED:
            paths = {name: f"{PACKAGES_FOLDER}/{package.key}/{path}" for name, path in own.items()}
            first.setdefault((package.registry, package.alias or package.name), package)
            programs = paths | programs
            if package.registry is Registry.NPM and paths:
                main = paths.get(package.name.rpartition("/")[2]) or next(iter(paths.values()))
                runs = dict.fromkeys((package.name, f"{package.name}@{package.version}"), main) | runs
    return Packages(
        tuple(folders),
        tuple(each.key for (registry, _), each in first.items() if registry is Registry.PYPI),
        tuple(
            (name, _npm_path(each)) for (registry, name), each in first.items() if registry is Registry.NPM
        ),
        tuple(programs.items()),
        tuple(runs.items()),
    )


def _placed(folder: str, members: Members) -> Iterator[WorldFile]:
    for path, member in members.items():
        if path.endswith("/cacert.pem"):  # the box's internet has an authority of its own
            yield WorldFile(f"{folder}/{path}", link=_TRUST_STORE)
        else:
            yield WorldFile(f"{folder}/{path}", member.data, 0o755 if member.is_executable else 0o644)


def _about(package: Dependency, **facts: object) -> WorldFile:
    return WorldFile("about.json", json.dumps({"name": package.name, **facts}).encode())


def _python_folder(
    package: Dependency, fetched: Mapping[str, Dependency], archives: Archives
) -> tuple[list[WorldFile], dict[str, str]]:
    source = {} if package.file.endswith(".whl") else archives.members[package.digest]
    wheel = archives.built.get(package.digest, {}) if source else archives.members[package.digest]
    library, programs = dict[str, Member](), dict[str, Member]()
    for path, member in wheel.items():
        if not (data := _DATA.fullmatch(path)):
            library[path] = member
        elif data[1] in ("purelib", "platlib"):
            library[data[2]] = member
        elif data[1] == "scripts" and metadata.is_program_name(data[2]):
            programs[data[2]] = Member(re.sub(rb"\A#!pythonw?", b"#!/usr/bin/env python3", member.data), True)
        elif data[1] == "data" and "/site-packages/" in data[2]:
            library[data[2].partition("/site-packages/")[2]] = member
    keys = closure([package.key], fetched)[::-1]
    for name, target in metadata.console_scripts(wheel).items():
        programs[name] = Member(_LAUNCHER.format(keys=keys, target=target).encode(), True)
    system = metadata.build_system(source)
    build = {"tools": closure(package.builds_with, fetched), "backend": system.backend, "path": system.path}
    files = [_about(package, modules=_modules(library), build=build if source else None)]
    files += [WorldFile("site-packages", None), *_placed("site-packages", library)]
    return [*files, *_placed("bin", programs), *_placed("source", source)], {n: f"bin/{n}" for n in programs}


def _modules(library: Members) -> list[str]:
    """The topmost ones. A namespace has no code of its own, so those below it are taken."""
    found: list[str] = []
    paths = (_MODULE.fullmatch(path) for path in library if "__pycache__" not in path)
    for name in sorted({(each[1] + each[2]).replace("/", ".") for each in paths if each}):
        is_covered = bool(found) and name.startswith(found[-1] + ".")
        if not is_covered and not {"__main__", "__init__", *_NOT_IMPORTED} & set(name.split(".")):
            found.append(name)
    return found


def _npm_path(package: Dependency) -> str:
    return f"{PACKAGES_FOLDER}/{package.key}/node_modules/{package.name}"


def _npm_folder(
    package: Dependency, fetched: Mapping[str, Dependency], archives: Archives
) -> tuple[list[WorldFile], dict[str, str]]:
    """What it needs lies beside it as links, the way that pnpm does it."""
    members, folder = archives.members[package.digest], f"node_modules/{package.name}"
    programs = metadata.npm_programs(package.name, members)
    started = {path: Member(members[path].data, True) for path in programs.values()}
    entry = f"export default () => import.meta.resolve({json.dumps(package.name)});\n"
    scripts = metadata.install_scripts(members)
    is_native = "binding.gyp" in members and not {"preinstall", "install"} & set(
        scripts
    )  # npm would compile it
    about = _about(
        package, version=package.version, programs=list(started), scripts=scripts, is_native=is_native
    )
    files = [about, WorldFile("entry.mjs", entry.encode())]
    files += _placed(folder, {**members, **started})
    files += (
        WorldFile(f"node_modules/{n}", link=_npm_path(fetched[k])) for n, k in package.needs if k in fetched
    )
    return files, {name: f"{folder}/{path}" for name, path in programs.items()}
