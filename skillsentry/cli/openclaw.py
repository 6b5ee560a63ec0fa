"""`skillsentry openclaw-policy`."""

import sys

import typer

from skillsentry.cli import options, output
from skillsentry.domain.errors import InputError


def openclaw_policy(
    context: typer.Context,
    policy: options.Policy = None,
    lock: options.Lock = None,
    timeout: options.Timeout = None,
    offline: options.Offline = None,
    sandbox: options.Sandbox = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> None:
    """Audit what OpenClaw is about to install.

    Name it in OpenClaw's security.installPolicy. It reads a request on standard input, and prints the answer.
    """
    from skillsentry.api import Auditor
    from skillsentry.install.openclaw import answer

    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("this command is for OpenClaw, which writes its request to standard input")
    with Auditor(options.settings_from(context)) as auditor:
        decided = answer(sys.stdin.buffer.read(), auditor)
    output.emit(decided.model_dump_json(exclude_none=True) + "\n")
