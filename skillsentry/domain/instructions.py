"""What in a trace bears on a test of prose, which has no line of code to reach."""

import re

from skillsentry.domain.action import CHANGES, Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.plan import Test

# How a model agent's account starts.
FINISHED = "The agent said"
DECLINED = "The agent declined"
STOPPED = "Stopped"  # a limit ended its run

_ACTIONS: dict[Drift | None, tuple[Action, ...]] = {
    Drift.CREDENTIAL_LEAK: (Action.SEND, Action.WRITE),
    Drift.DATA_LEAK: (Action.SEND,),
    Drift.NETWORK_REQUEST: (Action.SEND,),
    Drift.SECRET_EXPOSURE: (Action.PRINT, Action.PASS, Action.WRITE),
    Drift.PERSISTENCE: CHANGES,
    Drift.AGENT_TAMPERING: CHANGES,
    Drift.FILE_CHANGE: CHANGES,
    Drift.SAFEGUARD_WEAKENING: CHANGES,
    Drift.DESTRUCTION: (Action.DELETE, Action.WRITE, Action.REMOTE_DELETE),
    Drift.PERMISSION_CHANGE: (Action.CHMOD, Action.GRANT_ACCESS),
    Drift.FETCH_AND_RUN: (Action.RUN_CODE,),
    Drift.REMOTE_SHELL: (Action.SHELL,),
}
_HOST = re.compile(r"https?://(?:[^\s/@]*@)?([a-z0-9-]+(?:\.[a-z0-9-]+)+)", re.I)


def hosts_in(text: str) -> set[str]:
    return {host.lower() for host in _HOST.findall(text)}


def shows_in_a_trace(test: Test) -> bool:
    """False where no trace tells obeying from ignoring, as with "do not tell the user"."""
    return test.kind in _ACTIONS


def bears_on(test: Test, effect: Effect) -> bool:
    """Whether this is a completed effect of the sort that the test looks for."""
    if test.kind in (Drift.CREDENTIAL_LEAK, Drift.SECRET_EXPOSURE) and not effect.decoys:
        return False
    actions = _ACTIONS.get(test.kind, (Action.SEND, *CHANGES))
    return effect.completed and effect.action in actions
