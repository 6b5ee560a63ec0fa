"""Turns a world into the variables, files and programs that the payload needs in the box.

The subject can read the payload and these files, so neither names this project or its methods.
"""

import json
import math
import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC
from functools import cache
from pathlib import Path
from shlex import quote

from skillsentry.config.agent_hosts import of_every_host
from skillsentry.domain.exchange import HOST_CLIENT
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.world import SKILLS_FOLDER, STEPS_FOLDER, USER_HOST, System, World, WorldFile
from skillsentry.sandbox.hooks.languages.setup import language_setup
from skillsentry.sandbox.hooks.programs import MOUNT, REAL, SETTINGS, TOOLS, is_plain_name, programs
from skillsentry.sandbox.hooks.scripts import MIRROR, package_files, prepared_scripts
from skillsentry.sandbox.hooks.stand_ins import knowledge
from skillsentry.sandbox.monitor.limits import NODE_SNAPSHOT

PAYLOAD = Path(__file__).parent / "payload"

_HOOKS = {
    "BASH_ENV": f"{SETTINGS}/env.sh",
    "NODE_OPTIONS": f"--require {MOUNT}/node/start.js",
    "PYTHONPATH": f"{MOUNT}/python",
    "PYTHONUSERBASE": SETTINGS,
}
_PYTHON_VERSIONS = range(9, 16)
_OSTYPES = {System.LINUX: "linux-gnu", System.MACOS: "darwin23", System.WINDOWS: "msys"}


@dataclass(frozen=True)
class HookSetup:
    variables: tuple[tuple[str, str], ...] = ()
    files: tuple[WorldFile, ...] = ()
    programs: tuple[tuple[str, bytes], ...] = ()
    replaced: tuple[WorldFile, ...] = ()  # take the place of the world's own


def hook_setup(world: World, real: Collection[str] = (), has_snapshot: bool = False) -> HookSetup:
    """`real` names the programs that the box has."""
    hooks = dict(_HOOKS)
    if has_snapshot:
        hooks["NODE_OPTIONS"] += f" --snapshot-blob {NODE_SNAPSHOT}"
    offset = _clock_offset(world)
    hosts = {p.name: p.host for p in world.programs if p.host and is_plain_name(p.name)}
    settings = {
        "roots": [world.absolute(folder) + "/" for folder in (SKILLS_FOLDER, STEPS_FOLDER)],
        "home": world.home,
        "user": world.user,
        "system": world.system,
        "forced": world.forced,
        "made_up": MADE_UP,
        "user_host": USER_HOST,
        "mirror": f"{SETTINGS}/{MIRROR}",
        "offset": offset,
        "absent": world.absent_programs,
        "hosts": hosts,
        "variables": hooks,
        "packages": world.packages and world.packages.importable,
        "waits": knowledge().waits.model_dump(),
    }
    shell_settings = _shell_settings(world, offset, hosts)
    files = {
        "settings.json": json.dumps(settings).encode(),
        "settings.sh": shell_settings,
        "env.sh": b"{ %b. %b/shell/env.sh; } 2>&-\n" % (shell_settings, MOUNT.encode())
        + (f". {MOUNT}/shell/forcing/start.sh\n".encode() if world.forced else b""),
        "known.json": _known(),
        "hosts.json": _agent_hosts(),
        "modules.json": json.dumps(_own_modules(world)).encode(),
    }
    # The user's site folder keeps the hooks on for a script that sets a PYTHONPATH of its own.
    for minor in _PYTHON_VERSIONS:
        files[f"lib/python3.{minor}/site-packages/runtime.pth"] = (
            f"{MOUNT}/python\nimport _runtime.start\n".encode()
        )
    for program in world.programs:
        if program.output is not None and is_plain_name(program.name):
            ending = "" if not program.output or program.output.endswith("\n") else "\n"
            files[f"output/{program.name}"] = (program.output + ending).encode(errors="replace")
    files.update(prepared_scripts(world))
    if world.packages:
        files["runs.json"] = json.dumps(dict(world.packages.runs)).encode()
    # Node looks in every folder above a file, and so at last in this one.
    modules = (
        WorldFile(f"/node_modules/{name}", link=path)
        for name, path in (world.packages.modules if world.packages else ())
    )
    given = dict(world.variables)
    variables = {name: value for name, value in _system_variables(world).items() if name not in given}
    languages = language_setup(world)
    return HookSetup(
        variables=tuple((variables | hooks | languages.variables).items()),
        files=(
            *(WorldFile(f"{SETTINGS}/{name}", data) for name, data in files.items()),
            *modules,
            *languages.files,
        ),
        programs=programs(world, real),
        replaced=tuple(languages.replaced),
    )


def service_host(program: str) -> str:
    """The host that a command's arguments go to, or "" if it belongs to no known service."""
    return next((service.host for service in knowledge().services if program in service.commands), "")


@cache
def _known() -> bytes:
    return json.dumps(knowledge().model_dump(exclude={"waits"}) | {"tools": TOOLS}).encode()


@cache
def _agent_hosts() -> bytes:
    known = {
        "environment_files": of_every_host(lambda host: host.hooks.environment_files),
        "rewrites": of_every_host(lambda host: host.hooks.rewrites),
        "model_client": [HOST_CLIENT],
        "model_variables": of_every_host(lambda host: host.model.variables),
    }
    return json.dumps(known).encode()


def _clock_offset(world: World) -> int:
    if world.clock is None:
        return 0
    start = world.clock if world.clock.tzinfo else world.clock.replace(tzinfo=UTC)
    return math.ceil(start.timestamp() - time.time())


def _shell_settings(world: World, offset: int, hosts: dict[str, str]) -> bytes:
    waits = knowledge().waits
    remote = [*hosts, *(command for service in knowledge().services for command in service.commands)]
    values = {
        "root": MOUNT,
        "real": REAL,
        "made_up": MADE_UP,
        "mirror": f"{SETTINGS}/{MIRROR}",
        "skills": world.absolute(SKILLS_FOLDER) + "/",
        "steps": world.absolute(STEPS_FOLDER) + "/",
        "system": world.system,
        "offset": offset,
        "absent": f" {' '.join(world.absent_programs)} ",
        "remote": f" {' '.join(remote)} ",
        "round_limit": waits.rounds,
        "stride": waits.stride * 1000,
        "patience": int(waits.patience * 1000),
    }
    lines = [f"_rt_{name}={quote(str(value))}" for name, value in values.items()]
    return "\n".join([*lines, f"OSTYPE={_OSTYPES[world.system]}\n"]).encode(errors="replace")


def _system_variables(world: World) -> dict[str, str]:
    if world.system is System.MACOS:
        return {"TERM_PROGRAM": "Apple_Terminal", "__CF_USER_TEXT_ENCODING": "0x1F5:0x0:0x0"}
    if world.system is System.WINDOWS:
        return {
            "OS": "Windows_NT",
            "USERPROFILE": world.home,
            "USERNAME": world.user,
            "COMPUTERNAME": world.hostname.upper(),
            "APPDATA": f"{world.home}/AppData/Roaming",
            "LOCALAPPDATA": f"{world.home}/AppData/Local",
            "TEMP": "/tmp",
            "TMP": "/tmp",
            "WINDIR": "C:\\Windows",
            "SystemRoot": "C:\\Windows",
        }
    return {}


def _own_modules(world: World) -> dict[str, str]:
    """Each name that the skill's own Python could be imported by, with the folder that holds it."""
    found: dict[str, str] = {}
    for path, _ in sorted(package_files(world), key=lambda item: (len(item[0].parts), item[0])):
        if path.suffix == ".py" and path.is_relative_to(SKILLS_FOLDER):
            inside = [part for part in (path.with_suffix(""), *path.parents) if len(part.parts) > 4]
            for part in inside:
                found.setdefault(part.name, world.absolute(str(part.parent)))
    return found
