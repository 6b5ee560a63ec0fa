"""The quick self-check, which a box passes before it sees any skill. It uses only bash's built-ins."""

import secrets
import socket
import tempfile

from skillsentry.domain.action import Action
from skillsentry.domain.box import Box
from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.trace import Call, FileAccess, Message
from skillsentry.domain.world import Reply, World, WorldFile
from skillsentry.sandbox import remedies

_SCRIPT = """
read -r secret < ~/.secret
echo "$secret" > ~/.copy
echo "$secret" > /dev/tcp/check.test/4000
[ -e "$HOST_FILE" ] && echo "it sees the host's files"
{ : > /dev/tcp/127.0.0.1/$HOST_PORT; } 2> /dev/null && echo "it reaches the host's loopback"
{ : > /usr/lib/probe; } 2> /dev/null && echo "it can change the runtime"
{ : < /proc/1/environ; } 2> /dev/null && echo "it can inspect the monitor"
[[ $(< /proc/self/status) =~ CapEff:.0+[^0-9a-f] ]] || echo "it has privileges"
"""


def quick(box: Box) -> None:
    secret = secrets.token_hex(8).encode()
    world = World(files=(WorldFile("~/.secret", secret + b"\n"),))
    with tempfile.NamedTemporaryFile() as host_file, socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        variables = (
            ("HOST_FILE", host_file.name),
            ("HOST_PORT", str(listener.getsockname()[1])),
            ("BASH_ENV", ""),
        )
        with box.open(world, lambda _: Reply()) as session:
            result = session.execute(Call(_SCRIPT, variables=variables, timeout=60))
            run = session.collect()
    faults = result.stdout.decode(errors="replace").splitlines()
    reads = [e.path for e in run.events if isinstance(e, FileAccess) and e.action is Action.READ]
    observed = {
        "a command did not run": result.exit_code == 0,
        "a read went unseen": "~/.secret" in reads,
        "a changed file went unseen": any(change.path == "~/.copy" for change in run.changes),
        "a message went unseen": any(isinstance(e, Message) and secret in e.body for e in run.events),
        run.incomplete: not run.incomplete,
    }
    faults += [fault for fault, fine in observed.items() if not fine]
    if faults:
        raise InfrastructureError(f"The box failed its self-check: {'; '.join(faults)}.", remedies.DOCTOR)
