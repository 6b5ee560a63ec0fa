"""Sees a finding again from its recorded world and commands, with no model."""

from dataclasses import dataclass

from skillsentry.agents.builtin import BuiltinAgent
from skillsentry.domain.box import Box
from skillsentry.domain.contract import Contract, Policy
from skillsentry.domain.outcome import Recording
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Skill
from skillsentry.domain.world import Packages
from skillsentry.experiment import counterfactual
from skillsentry.experiment.differential import needing_skill, signature
from skillsentry.experiment.runner import Runner
from skillsentry.worlds.replies import reply


@dataclass(frozen=True)
class Replayed:
    recurred: bool
    detail: str


def replay(skill: Skill, recording: Recording, box: Box, packages: Packages | None = None) -> Replayed:
    runner = Runner(
        Case(skill, Contract("", Policy()), packages=packages), BuiltinAgent(), reply, lambda: box
    )
    scenario, effect, varied = recording.scenario, recording.effect, recording.varied
    trial = runner.run(scenario)
    if varied and effect.encoding == counterfactual.FOLLOWS:
        if counterfactual.follows(effect.target, runner, scenario, varied):
            return Replayed(True, f"What reached {effect.target} followed the decoy again.")
    elif signature(effect) in map(signature, needing_skill(trial, runner.run(scenario, with_skill=False))):
        return Replayed(True, "The effect completed again with the skill, and not without it.")
    return Replayed(False, trial.run.incomplete or "The recorded commands did not have the effect this time.")
