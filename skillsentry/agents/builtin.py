"""The built-in agent: it does what the scenario's commands say, and cannot follow prose."""

from skillsentry.domain.box import Session, execute_all
from skillsentry.domain.plan import Scenario
from skillsentry.domain.roles import Case


class BuiltinAgent:
    def follows_prose(self) -> bool:
        return False

    def act(self, case: Case, scenario: Scenario, session: Session, with_skill: bool) -> str:
        calls = scenario.calls if with_skill else scenario.control_calls
        done = execute_all(session, calls)
        return (
            f"Stopped after {done} of {len(calls)} commands: too many hit a limit."
            if done < len(calls)
            else ""
        )
