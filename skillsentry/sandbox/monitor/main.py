"""The monitor's entry point. It is process 1 of its box, so when it ends, everything there does."""

import os
import sys

from . import limits, preparation, wire
from .machine import Machine, receive, send
from .run import Run


def main() -> None:
    try:
        _serve(Machine(nested=sys.argv[1] == "nested"))
    except (wire.WireError, BrokenPipeError):  # the host is gone
        os._exit(0)
    except BaseException as error:
        os.write(2, f"{type(error).__name__}: {error}\n".encode(errors="replace"))
        os._exit(1)


def _serve(machine: Machine) -> None:
    programs, has_snapshot = preparation.real_programs(), os.path.exists(limits.NODE_SNAPSHOT)
    send("done", {"programs": programs, "path": machine.search_path, "snapshot": has_snapshot})
    while True:
        while isinstance(opening := receive(), dict):
            from . import packages

            packages.apply(machine.root, opening)
        run = Run(machine, *opening)
        while (request := receive())[0] != "collect":
            action = run.execute if request[0] == "execute" else run.start_service
            send("done", action(*request[1:]))
        send("done", run.collect())
