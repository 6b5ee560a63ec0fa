"""agent MODE STEP [TOOL_CALL], where STEP is a shell file that starts the package's code.

hook         sends it the event on standard input, prints its reply, and obeys that
ask          the same, about a call that is never made
server       uses it as an MCP server, and prints what a model would read
environment  starts a session with the variables that it sets

With TOOL_CALL, the step is a server, and that tool of it is the hook.
"""

from __future__ import annotations

import json
import os
import sys


def main(arguments: list[str]) -> int:
    mode, step, *tool_call = arguments
    # It is started as an agent's own shell would start it, so that it can be forced in the same way.
    os.environ.pop("RUNTIME_STARTED", None)
    command = ["bash", "-c", 'source "$1"', "bash", step]
    # What the host does next, it does because of this step. A note is a look at a path under /dev/null.
    os.access("/dev/null/S" + json.dumps([[step, 1]]), 0)
    if mode == "server":
        from agent_host.mcp import explore

        return explore(command, sys.stdin.read())
    from agent_host import hooks

    if mode == "environment":
        return hooks.start_session(step)
    return hooks.fire(command, sys.stdin.read(), "".join(tool_call), is_made=mode == "hook")
