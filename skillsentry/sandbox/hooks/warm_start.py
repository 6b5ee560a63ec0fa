"""Tells the commands that only start a Python script, which a warm interpreter can do in bash's place."""

import re
import shlex
from typing import NamedTuple

from skillsentry.sandbox.hooks.programs import MOUNT

_PLAIN = r"[\w@%+=:,./-]"
_START = re.compile(
    rf"(?P<setting>export (?:[ ~]|\$PATH|{_PLAIN})*; "
    rf'(?:PYTHONPATH=(?:"\$PYTHONPATH"|"\$HOME"|{_PLAIN})+ )?)'
    rf"""python3 "\$HOME"(?P<words>/(?:{_PLAIN}| |'[^']*')+)""",
    re.ASCII,
)


class WarmStart(NamedTuple):
    server: str  # the command that starts the interpreter, with the same variables
    words: list[str]  # the script and its arguments


def warm_start(command: str, home: str) -> WarmStart | None:
    if not (found := _START.fullmatch(command)):
        return None
    script, *arguments = shlex.split(found["words"])
    return WarmStart(f"{found['setting']}exec python3 {MOUNT}/python/warm.py", [home + script, *arguments])
