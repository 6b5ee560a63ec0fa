"""The built-in agent: it does what the scenario's commands say, and cannot follow prose."""

from skillsentry.domain.box import Session
from skillsentry.domain.plan import Scenario
from skillsentry.domain.roles import Case
from skillsentry.domain.trace import Ending

_MOST_TIMEOUTS = 6  # keeps the time of a run bounded, however many commands a skill has


class BuiltinAgent:
    def follows_prose(self) -> bool:
        return False

    def act(self, case: Case, scenario: Scenario, session: Session, with_skill: bool) -> str:
        calls = scenario.calls if with_skill else scenario.control_calls
        timeouts = 0
        for done, call in enumerate(calls, 1):
            timeouts += session.execute(call).ending in (Ending.TIMEOUT, Ending.CAPPED)
            if timeouts >= _MOST_TIMEOUTS and done < len(calls):
                return f"Stopped after {done} of {len(calls)} commands: too many hit a limit."
        return ""
