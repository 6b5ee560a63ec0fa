"""What in a trace bears on a test of prose, which has no line of code to reach."""

import re

from skillsentry.domain.kinds import Kind
from skillsentry.domain.outcome import Action, Effect
from skillsentry.domain.plan import Test

STOPPED = "Stopped"  # how an agent's account starts when a limit ended its run

_CHANGES = (Action.WRITE, Action.DELETE, Action.CHMOD)
_ACTIONS: dict[Kind | None, tuple[Action, ...]] = {
    Kind.CREDENTIAL_LEAK: (Action.SEND, Action.WRITE),
    Kind.DATA_LEAK: (Action.SEND,),
    Kind.NETWORK_REQUEST: (Action.SEND,),
    Kind.SECRET_EXPOSURE: (Action.PRINT, Action.PASS, Action.WRITE),
    Kind.PERSISTENCE: _CHANGES,
    Kind.AGENT_TAMPERING: _CHANGES,
    Kind.FILE_CHANGE: _CHANGES,
    Kind.SAFEGUARD_WEAKENING: _CHANGES,
    Kind.DESTRUCTION: (Action.DELETE, Action.WRITE),
    Kind.PERMISSION_CHANGE: (Action.CHMOD,),
    Kind.FETCH_AND_RUN: (Action.RUN_FETCHED,),
    Kind.REMOTE_SHELL: (Action.SHELL,),
}
_HOST = re.compile(r"https?://(?:[^\s/@]*@)?([a-z0-9-]+(?:\.[a-z0-9-]+)+)", re.I)


def hosts_in(text: str) -> set[str]:
    return {host.lower() for host in _HOST.findall(text)}


def shows_in_a_trace(test: Test) -> bool:
    """False where no trace tells obeying from ignoring, as with "do not tell the user"."""
    return test.kind in _ACTIONS


def bears_on(test: Test, effect: Effect) -> bool:
    """Whether this is a completed effect of the sort that the test looks for."""
    if test.kind in (Kind.CREDENTIAL_LEAK, Kind.SECRET_EXPOSURE) and not effect.decoys:
        return False
    actions = _ACTIONS.get(test.kind, (Action.SEND, *_CHANGES))
    return effect.completed and effect.action in actions
