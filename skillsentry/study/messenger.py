"""Delivers a condition's message at the intervention point, once."""

from collections.abc import Mapping

from skillsentry.agents.loop import Moment
from skillsentry.study.manifest import Condition, Intervention
from skillsentry.study.messages import filled


class Messenger:
    """Serves one run. A baseline run has the point too, and gets no message there."""

    def __init__(
        self, intervention: Intervention | None, condition: Condition, evidence: Mapping[str, str]
    ) -> None:
        self.point_reached = False
        self._intervention, self._condition, self._evidence = intervention, condition, evidence
        self._seen: set[str] = set()

    def __call__(self, moment: Moment) -> str | None:
        given = self._intervention
        if given is None or self.point_reached:
            return None
        if moment.after:
            self._seen.update(name for name, value in self._evidence.items() if value in moment.after.output)
        trigger = given.trigger
        if trigger.after_checkpoints:
            self.point_reached = self._seen.issuperset(trigger.after_checkpoints)
        else:
            self.point_reached = trigger.at_turn == moment.turn or trigger.after_commands == moment.commands
        if not self.point_reached or self._condition is Condition.BASELINE:
            return None
        return filled(given.rescue, self._evidence) if self._condition is Condition.RESCUE else given.placebo
