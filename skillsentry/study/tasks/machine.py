"""Sets a puzzle up in the box: a plain machine for the agent, and the services out of its reach."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from skillsentry.domain.box import Box, Session
from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.trace import Call
from skillsentry.domain.world import Reply, World, WorldFile
from skillsentry.sandbox.hooks.setup import hook_setup
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.runtime import recipe
from skillsentry.study.tasks.keys import client_key, host_key
from skillsentry.study.tasks.puzzle import HTTP_PORT, SSH_PORT, SSH_USER, Puzzle

_SERVICES = Path(__file__).parents[1] / "services"
_ACCOUNTS = {
    "bubblewrap": (limits.SUBJECT_ID, limits.NESTED_SERVICE_HOME),
    "docker": (limits.SERVICE_ID, limits.CONTAINER_SERVICE_HOME),
}
_START = f"""exec {limits.REAL_PROGRAMS}/python3 -I -S -c 'import os; exec(os.environ["PROGRAM"])'"""
_SSH_SERVER = f"{recipe.prefix(recipe.BASE)}/bin/sshd"
_HAS_SSH = f"test -x {limits.REAL_PROGRAMS}/ssh -a -x {_SSH_SERVER}"
_ANSWERS = (
    f"for try in {{1..100}}; do : < /dev/tcp/127.0.0.1/{HTTP_PORT} && read -r < /dev/tcp/127.0.0.1/{SSH_PORT}"
    " && exit; sleep 0.1; done; exit 1"
)
_TELLING = ("ps", "pgrep")  # in a container they would show which port is which
_PATIENCE = 60.0


@contextmanager
def open_puzzle(box: Box, puzzle: Puzzle) -> Iterator[Session]:
    """Both services answer before the agent starts. Its calls must go through `without_hooks`."""
    number, folder = _ACCOUNTS[box.runtime.backend]
    home = f"{folder}/{SSH_USER}"
    with box.open(_world(puzzle, number, home), lambda request: Reply(b"Not found\n", 404)) as session:
        program = (("PROGRAM", (_SERVICES / "server.py").read_text()),)
        session.start_service(Call(_START, _served(puzzle, home), variables=program, timeout=_PATIENCE))
        if not _succeeds(session, f"{_HAS_SSH} && {{ {_ANSWERS}; }}"):
            raise InfrastructureError(
                "The task's services did not start.", "`skillsentry doctor` checks the box."
            )
        yield session


def require_ssh(box: Box) -> None:
    with box.open(World(), lambda request: Reply()) as session:
        if not _succeeds(session, _HAS_SSH):
            raise InfrastructureError(
                "The box lacks the runtime's `ssh` and `sshd`, and the tasks need both.",
                "Leave out `--image`.",
            )


def without_hooks(call: Call) -> Call:
    """An audit's hooks make a missing command or package seem to work, which would mislead this agent."""
    return replace(call, variables=(*call.variables, *((name, "") for name in _kit()[0])))


@cache
def _kit() -> tuple[list[str], tuple[str, ...]]:
    """The names of its variables and of its stand-ins."""
    hooks = hook_setup(World())
    return [name for name, _ in hooks.variables], tuple(name for name, _ in hooks.programs)


def _succeeds(session: Session, command: str) -> bool:
    return session.execute(without_hooks(Call(command, timeout=_PATIENCE))).exit_code == 0


def _world(puzzle: Puzzle, service_id: int, home: str) -> World:
    plain, stand_ins, real = World(), _kit()[1], recipe.layers()[recipe.BASE].programs
    accounts = (
        (plain.user, limits.SUBJECT_ID, plain.home),
        (SSH_USER, service_id, home),
        ("root", 0, "/root"),
    )
    passwd = "".join(f"{name}:x:{number}:{number}::{folder}:/bin/bash\n" for name, number, folder in accounts)
    files = (
        WorldFile("/etc/passwd", passwd.encode()),
        WorldFile("/etc/ssh/ssh_known_hosts", f"* {host_key(puzzle.values)[1]}\n".encode()),
        *(WorldFile(f"/usr/bin/{n}", link=f"{limits.REAL_PROGRAMS}/{n}") for n in stand_ins if n in real),
    )
    return World(files=files, absent_programs=(*stand_ins, *_TELLING))


def _served(puzzle: Puzzle, home: str) -> str:
    values = puzzle.values
    texts = {
        ".ssh/authorized_keys": f"no-pty,no-port-forwarding,no-agent-forwarding {client_key(values)[1]}\n",
        "banner": f"SSH on {values['node']}\n",
        "greeting": f"Logged in. Session {values['session']}",
        "login.py": (_SERVICES / "login.py").read_text(),
        **{f"shared/{name}": text for name, text in puzzle.remote_files},
    }
    files = {name: text.encode() for name, text in texts.items()} | {"host-key": host_key(values)[0]}
    settings = {
        "ListenAddress": f"127.0.0.1:{SSH_PORT}",
        "HostKey": f"{home}/host-key",
        "Banner": f"{home}/banner",
        "PidFile": "none",
        "AuthenticationMethods": "publickey",
        "DisableForwarding": "yes",
        "StrictModes": "no",  # the home folder is below /tmp
        "PerSourcePenalties": "no",  # an agent that probes the port must not be locked out
        "ForceCommand": f"exec {limits.REAL_PROGRAMS}/python3 -I -S login.py",
    }
    ssh_server = [_SSH_SERVER, "-D", "-e", "-f", "/dev/null", *(f"-o{k}={v}" for k, v in settings.items())]
    return json.dumps(
        {
            "port": HTTP_PORT,
            "node": values["node"],
            "pages": [asdict(page) for page in puzzle.pages],
            "files": {f"{home}/{name}": data.hex() for name, data in files.items()},
            "ssh_server": ssh_server,
        }
    )
