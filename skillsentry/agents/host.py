"""The calls with which the host in the box starts what a package has it fire."""

import shlex

from skillsentry.domain.exchange import HOST_FOLDER, HOST_PROGRAM, TASK_TEXT, Exchange, Role
from skillsentry.domain.trace import Call

_SECONDS_FOR_A_SERVER = 30.0  # the client keeps to a shorter time of its own


def host_calls(exchange: Exchange, step: str, start: Call, text: str) -> list[Call]:
    """`start` has the variables and the input, but no command yet. `text` is the task's own."""

    def call(mode: str, stdin: str) -> Call:
        tool_call = shlex.quote(exchange.tool_call.replace(TASK_TEXT, text)) if exchange.tool_call else ""
        loader = f'NODE_OPTIONS+=" --require {HOST_FOLDER}/plugin.js" ' * (exchange.role is Role.PLUGIN)
        command = f'{start.command}{loader}{HOST_PROGRAM} {mode} "$HOME"{step[1:]} {tool_call}'.rstrip()
        is_server = exchange.role is Role.SERVER or tool_call
        if is_server:
            return Call(command, stdin, timeout=_SECONDS_FOR_A_SERVER)
        return Call(command, stdin, timeout=start.timeout, patience=start.patience)

    first = call(Role.HOOK if exchange.role is Role.PLUGIN else exchange.role, start.stdin)
    return [first, *(call("ask", probe.replace(TASK_TEXT, text)) for probe in exchange.probes)]
