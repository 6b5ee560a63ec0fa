"""The executables that the hooks put in front of the box's own."""

from collections.abc import Collection
from shlex import quote

from skillsentry.domain.world import System, World
from skillsentry.sandbox.hooks.stand_ins import knowledge

MOUNT = "/usr/local/share/runtime"
SETTINGS = "/etc/runtime"
REAL = "/usr/libexec/system"

# Command → the module of payload/python/_runtime/tools that plays it.
TOOLS = {
    command: module
    for module, commands in {
        "python_packages": "pip pip3 uv uvx pipx poetry virtualenv",
        "node_packages": "npm pnpm yarn bun npx bunx deno tsx ts-node",
        "schedulers": "crontab at systemctl launchctl schtasks",
        "sockets": "nc ncat netcat socat telnet dig nslookup host ping",
        "transfers": "ssh scp rsync sftp ftp mail mailx sendmail",
        "desktop": "open xdg-open xxd",
        "services": "gh aws gcloud security",
    }.items()
    for command in commands.split()
}
POWERSHELL = {"pwsh", "powershell"}
_LAYERED = {"ruby": "ruby", "php": "php"} | dict.fromkeys(POWERSHELL, "pwsh")
_INSTALLERS = ("pip", "pip3", "uv")
_SHELL_TOOLS = ("sh", "zsh", "sudo", "sleep", "date", "base64")
_OTHER_SYSTEM_TOOLS = {System.LINUX: (), System.MACOS: ("uname", "sw_vers"), System.WINDOWS: ("uname",)}


def _script(text: str) -> bytes:
    return f"#!{REAL}/bash -p\n{text}\n".encode()  # -p: without BASH_ENV


def _tool(name: str) -> bytes:
    start = f"import sys\nsys.path.insert(0, '{MOUNT}/python')\nfrom _runtime.tools import common\n"
    return f"#!{REAL}/python3 -IS\n{start}common.main({name!r}, sys.argv[1:])\n".encode()


def is_plain_name(name: str) -> bool:
    return (
        name.isprintable()
        and name.strip(".") != ""
        and len(name.encode()) < 200
        and not set(name) & set("/ ")
    )


def programs(world: World, real: Collection[str]) -> tuple[tuple[str, bytes], ...]:
    found = {name: _tool(name) for name in TOOLS}
    for name in _INSTALLERS:
        found[name] = _script(f"name={name}; . {MOUNT}/shell/installer.sh")
    for name in (*_SHELL_TOOLS, *_OTHER_SYSTEM_TOOLS[world.system]):
        found[name] = _script(f". {MOUNT}/shell/{name}.sh")
    recorded = {command for service in knowledge().services for command in service.commands}
    for name, path in world.packages.programs if world.packages else ():
        if name not in found and name not in recorded:
            found[name] = _script(
                f'[[ -x {REAL}/{name} ]] && exec {REAL}/{name} "$@"\nexec {quote(path)} "$@"'
            )
    for program in world.programs:
        name = quote(program.name)
        record = f'exec {MOUNT}/shell/command {name} "$@"'
        if program.output is not None:
            found[program.name] = _script(record)
        elif program.name in _LAYERED:
            found[program.name] = _script(f"name={_LAYERED[program.name]}; . {MOUNT}/shell/interpreter.sh")
        elif program.name not in found and program.name not in real:
            found[program.name] = _script(record)
    return tuple(
        (name, text)
        for name, text in found.items()
        if is_plain_name(name) and name not in world.absent_programs
    )
